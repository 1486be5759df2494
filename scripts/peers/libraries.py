"""The peers of each curve. They are fetched and built in the cache folder, never in the checkout."""

import ctypes
import ctypes.util
import importlib
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from types import ModuleType

from opcount.curves.moduli import rsa_group
from opcount.files.locations import cache_folder
from peers.contestants import POOL, Contestant, HarnessProcess, Job, PythonLibrary, modexp_jobs

_SOURCES = Path(__file__).parent


def _build_folder() -> Path:
    return cache_folder() / "peers"


@cache
def _go_program() -> Path:
    program = _build_folder() / "gnark"
    subprocess.run(["go", "build", "-buildvcs=false", "-o", program, "."], cwd=_SOURCES / "gnark", check=True)
    return program


@cache
def _rust_program() -> Path:
    target = _build_folder() / "rust"
    command = ["cargo", "build", "--quiet", "--release", "--locked", f"--target-dir={target}"]
    environment = {**os.environ, "RUSTFLAGS": "-C target-cpu=native"}
    subprocess.run(command, cwd=_SOURCES / "rust", env=environment, check=True)
    return target / "release" / "peers-rust"


def _python_package(name: str) -> ModuleType:
    folder = _build_folder() / f"{name}-{sys.implementation.cache_tag}"
    sys.path.append(str(folder))
    try:
        return importlib.import_module(name)
    except ImportError:
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", f"--target={folder}", name], check=True)
        importlib.invalidate_caches()
        return importlib.import_module(name)


def _gnark(curve: str) -> Contestant:
    return HarnessProcess("gnark-crypto", _go_program(), curve)


def _rust(name: str, curve: str) -> Contestant:
    return HarnessProcess(name, _rust_program(), name, curve)


def _pymcl(_curve: str) -> Contestant:
    mcl = _python_package("pymcl")
    scalars = [mcl.Fr.random() for _ in range(POOL)]
    first, second = mcl.g1 * scalars[-1], mcl.g2 * scalars[-2]
    element = mcl.pairing(first, second)
    jobs: dict[str, Job] = {
        "g1_pow": lambda i: first * scalars[i],
        "g2_pow": lambda i: second * scalars[i],
        "gt_pow": lambda i: element ** scalars[i],
        "pairing": lambda _: mcl.pairing(first, second),
    }
    return PythonLibrary("pymcl", jobs)


def _base_and_modulus(group: str) -> tuple[int, int]:
    modulus = rsa_group(int(group.removeprefix("rsa-"))).modulus
    return pow(3, 65537, modulus), modulus


def _gmp(group: str) -> Contestant:
    gmp = _python_package("gmpy2")
    base, modulus = map(gmp.mpz, _base_and_modulus(group))

    def make(powers: Sequence[int]) -> Job:
        converted = [gmp.mpz(power) for power in powers]
        return lambda i: gmp.powmod(base, converted[i], modulus)

    return PythonLibrary("GMP", modexp_jobs(modulus.bit_length(), make))


def _openssl(group: str) -> Contestant:
    crypto = ctypes.CDLL(ctypes.util.find_library("crypto") or "libcrypto.so")

    def create(constructor: str, *arguments: object) -> ctypes.c_void_p:
        function = getattr(crypto, constructor)
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    def bignum(number: int) -> ctypes.c_void_p:
        data = number.to_bytes((number.bit_length() + 7) // 8)
        return create("BN_bin2bn", data, len(data), None)

    numbers = _base_and_modulus(group)
    base, modulus = map(bignum, numbers)
    result, context, montgomery = map(create, ("BN_new", "BN_CTX_new", "BN_MONT_CTX_new"))
    crypto.BN_MONT_CTX_set(montgomery, modulus, context)

    def make(powers: Sequence[int]) -> Job:
        converted = [bignum(power) for power in powers]
        return lambda i: crypto.BN_mod_exp_mont(result, base, converted[i], modulus, context, montgomery)

    return PythonLibrary("OpenSSL", modexp_jobs(numbers[1].bit_length(), make))


PEERS: dict[str, tuple[Callable[[str], Contestant], ...]] = {
    **dict.fromkeys(("bn254", "bls12-377"), (_gnark, partial(_rust, "mcl"))),
    "bls12-381": (_gnark, partial(_rust, "blst"), partial(_rust, "mcl"), _pymcl),
    **dict.fromkeys(("bls24-315", "bls24-317", "bw6-761"), (_gnark,)),
    **dict.fromkeys(("mnt4-298", "mnt6-298", "mnt4-753", "mnt6-753", "sw6"), (partial(_rust, "arkworks"),)),
    "ed25519": (partial(_rust, "dalek"),),
    **dict.fromkeys(("rsa-2048", "rsa-3072", "rsa-4096"), (_openssl, _gmp)),
}
