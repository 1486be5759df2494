package main

import (
	bls12377 "github.com/consensys/gnark-crypto/ecc/bls12-377"
	bls12377fr "github.com/consensys/gnark-crypto/ecc/bls12-377/fr"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	bls12381fr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	bls24315 "github.com/consensys/gnark-crypto/ecc/bls24-315"
	bls24315fr "github.com/consensys/gnark-crypto/ecc/bls24-315/fr"
	bls24317 "github.com/consensys/gnark-crypto/ecc/bls24-317"
	bls24317fr "github.com/consensys/gnark-crypto/ecc/bls24-317/fr"
	bn254 "github.com/consensys/gnark-crypto/ecc/bn254"
	bn254fr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
	bw6761 "github.com/consensys/gnark-crypto/ecc/bw6-761"
	bw6761fr "github.com/consensys/gnark-crypto/ecc/bw6-761/fr"
)

var curves = map[string]func() []job{
	"bn254": func() []job {
		return pairingJobs(bn254fr.Element{}, bn254fr.Modulus(), bn254.Generators,
			bn254.MillerLoop, bn254.FinalExponentiation, bn254.Pair, bn254.HashToG1)
	},
	"bls12-381": func() []job {
		return pairingJobs(bls12381fr.Element{}, bls12381fr.Modulus(), bls12381.Generators,
			bls12381.MillerLoop, bls12381.FinalExponentiation, bls12381.Pair, bls12381.HashToG1)
	},
	"bls12-377": func() []job {
		return pairingJobs(bls12377fr.Element{}, bls12377fr.Modulus(), bls12377.Generators,
			bls12377.MillerLoop, bls12377.FinalExponentiation, bls12377.Pair, bls12377.HashToG1)
	},
	"bls24-315": func() []job {
		return pairingJobs(bls24315fr.Element{}, bls24315fr.Modulus(), bls24315.Generators,
			bls24315.MillerLoop, bls24315.FinalExponentiation, bls24315.Pair, bls24315.HashToG1)
	},
	"bls24-317": func() []job {
		return pairingJobs(bls24317fr.Element{}, bls24317fr.Modulus(), bls24317.Generators,
			bls24317.MillerLoop, bls24317.FinalExponentiation, bls24317.Pair, bls24317.HashToG1)
	},
	"bw6-761": func() []job {
		return pairingJobs(bw6761fr.Element{}, bw6761fr.Modulus(), bw6761.Generators,
			bw6761.MillerLoop, bw6761.FinalExponentiation, bw6761.Pair, bw6761.HashToG1)
	},
}
