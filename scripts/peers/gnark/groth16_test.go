package main

import (
	"math/big"
	"testing"

	curve "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
)

func randomScalar() *big.Int {
	var scalar fr.Element
	return scalar.MustSetRandom().BigInt(new(big.Int))
}

// BenchmarkGroth16 verifies an honest proof with two public inputs, as schemes/proofs/groth16.csdl does.
func BenchmarkGroth16(b *testing.B) {
	var v [3]curve.G1Affine
	var proofA, proofC curve.G1Affine
	var proofB, gamma, delta curve.G2Affine
	for _, point := range []*curve.G1Affine{&v[0], &v[1], &v[2], &proofA, &proofC} {
		point.ScalarMultiplicationBase(randomScalar())
	}
	for _, point := range []*curve.G2Affine{&proofB, &gamma, &delta} {
		point.ScalarMultiplicationBase(randomScalar())
	}
	inputs := []*big.Int{randomScalar(), randomScalar()}

	product := func() curve.GT {
		var sum, term curve.G1Jac
		sum.FromAffine(&v[0])
		for i, input := range inputs {
			term.FromAffine(&v[i+1])
			sum.AddAssign(term.ScalarMultiplication(&term, input))
		}
		var public, negatedC curve.G1Affine
		public.Neg(public.FromJacobian(&sum))
		negatedC.Neg(&proofC)
		result, _ := curve.Pair(
			[]curve.G1Affine{proofA, public, negatedC}, []curve.G2Affine{proofB, gamma, delta})
		return result
	}
	alphaBeta := product()

	for b.Loop() {
		if result := product(); !result.Equal(&alphaBeta) {
			b.Fatal("an honest proof was rejected")
		}
	}
}
