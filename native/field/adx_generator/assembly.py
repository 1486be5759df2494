"""Assembly text, and a register allocator for numbers that may not fit in registers."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

# Those that cost no push come first.
WORKING = ("r8", "r9", "r10", "r11", "rbp", "r12", "r13", "r14", "r15")
_CALLEE_SAVED = ("rbx", "rbp", "r12", "r13", "r14", "r15")
_WITH_CARRY = {"add": "adc", "sub": "sbb"}


@dataclass(frozen=True)
class Memory:
    """Consecutive limbs, from `offset` limbs after an address."""

    base: str
    offset: int = 0

    def __getitem__(self, index: int) -> str:
        return f"qword ptr [{self.base}+{8 * (self.offset + index)}]"

    def __add__(self, limbs: int) -> "Memory":
        return Memory(self.base, self.offset + limbs)

    @property
    def address(self) -> str:
        return f"[{self.base}+{8 * self.offset}]"

    def limbs(self, length: int) -> list[str]:
        return [self[index] for index in range(length)]


def member(name: str) -> Memory:
    """A member of the descriptor, as adx_layout.h names it."""
    return Memory(f"rcx+FIELD_AT_{name}")


RESULT, FIRST, STACK, MODULUS = Memory("rdi"), Memory("rsi"), Memory("rsp"), member("MODULUS")


class Assembly:
    """Calling it appends instructions."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._rare: list[str] = []
        self._numbers = count()

    def __call__(self, *lines: str) -> None:
        self.lines.extend(lines)

    def label(self) -> str:
        return f".L{next(self._numbers)}"

    def rarely(self, jump: str, *lines: str) -> None:
        """Runs `lines`, placed out of the way, when the conditional `jump` is taken."""
        detour, back = self.label(), self.label()
        self(f"{jump} {detour}", f"{back}:")
        self._rare += [f"{detour}:", *lines, f"jmp {back}"]

    @contextmanager
    def subroutine(self, name: str) -> Iterator[None]:
        """Code that only other assembly calls. It saves no register."""
        self(".p2align 5", f".type {name}, @function", f"{name}:")
        yield
        self("ret", *self._rare, f".size {name}, .-{name}")
        self._rare = []

    @contextmanager
    def function(self, name: str, frame: int = 0) -> Iterator[None]:
        """A function for C, with `frame` limbs of stack. It saves the registers that its body needs."""
        with self.subroutine(name):
            start = len(self.lines)
            yield
            words = set(re.findall(r"\w+", " ".join(self.lines[start:])))
            saved = [register for register in _CALLEE_SAVED if register in words or "call" in words]
            has_frame = "rsp" in words
            self.lines[start:start] = [f"push {r}" for r in saved] + [f"sub rsp, {8 * frame}"] * has_frame
            self(*[f"add rsp, {8 * frame}"] * has_frame, *(f"pop {r}" for r in reversed(saved)))

    def stream(self, operation: str, result: Memory, left: Memory, right: Memory, length: int) -> None:
        """result = left + right, or left - right, from memory to memory."""
        for index, mnemonic in enumerate(carry_chain(operation, length)):
            self(f"mov rax, {left[index]}", f"{mnemonic} rax, {right[index]}", f"mov {result[index]}, rax")


def carry_chain(operation: str, length: int) -> list[str]:
    return [operation] + [_WITH_CARRY[operation]] * (length - 1)


class Columns:
    """The limbs of a number being computed, each in a register or in memory.

    Passes go from low limbs to high, so the limb touched last is needed latest: it is the one spilled to
    `home`. Moves leave the flags alone, which lets a spill happen in the middle of a carry chain.
    """

    def __init__(self, code: Assembly, registers: Iterable[str], home: Memory) -> None:
        self.code = code
        self.free = list(registers)
        self.home = home
        self._held: dict[int, str] = {}
        self._stored: dict[int, str] = {}

    def __contains__(self, column: int) -> bool:
        return column in self._held or column in self._stored

    def __getitem__(self, column: int) -> str:
        return self._held.get(column) or self._stored[column]

    def start_from(self, source: Memory, length: int) -> None:
        self._stored.update(enumerate(source.limbs(length)))

    def take(self) -> str:
        if not self.free:
            self.retire(next(reversed(self._held)))
        return self.free.pop(0)

    def reclaim(self, register: str) -> None:
        """Takes one particular register back for good."""
        for column in [column for column, held in self._held.items() if held == register]:
            self.retire(column)
        self.free.remove(register)

    def release(self, register: str) -> None:
        self.free.insert(0, register)

    def put(self, column: int, register: str) -> None:
        self._held[column] = register

    def pop(self, column: int) -> str:
        """Hands a column over to the caller, in a register."""
        if column in self._held:
            return self._held.pop(column)
        register = self.take()
        self.code(f"mov {register}, {self._stored.pop(column)}")
        return register

    def drop(self, column: int) -> None:
        if column in self._held:
            self.release(self._held.pop(column))
        else:
            del self._stored[column]

    def store(self, column: int, address: str) -> None:
        if column in self._held:
            self.code(f"mov {address}, {self[column]}")
        elif self[column] != address:
            self.code(f"mov rax, {self[column]}", f"mov {address}, rax")

    def retire(self, column: int) -> None:
        """Moves a column to its home."""
        self.store(column, self.home[column])
        self.drop(column)
        self._stored[column] = self.home[column]

    def write(self, result: Memory, length: int, first: int = 0) -> None:
        for index in range(length):
            self.store(first + index, result[index])

    def apply(self, mnemonic: str, column: int, operand: str) -> None:
        register = self.pop(column)
        self.code(f"{mnemonic} {register}, {operand}")
        self.put(column, register)

    def chain(self, operation: str, operands: Sequence[str], first: int = 0) -> None:
        """Adds or subtracts a number, and leaves the carry flag."""
        for index, mnemonic in enumerate(carry_chain(operation, len(operands))):
            self.apply(mnemonic, first + index, operands[index])

    def add_row(
        self, first: int, operands: Sequence[str], finish: Callable[[int], None] | None = None
    ) -> None:
        """Adds rdx * operands from column `first` on. The column above them must be new, and is made.

        Low halves ride on the carry flag and high halves on the overflow flag. `finish` is told of
        column `first` as soon as it is final, so that it can free the register.
        """
        self.code("xor eax, eax")
        current = self.pop(first) if first in self else None
        accumulating = first + 1 in self
        for column, operand in enumerate(operands, first):
            high = self.take()
            if current is None:
                current = self.take()
                self.code(f"mulx {high}, {current}, {operand}")
            else:
                self.code(f"mulx {high}, rax, {operand}", f"adcx {current}, rax")
            self.put(column, current)
            if finish and column == first:
                finish(column)
            if column + 1 in self:
                self.code(f"adox {high}, {self[column + 1]}")
                self.drop(column + 1)
            current = high
        if accumulating:
            self.code("mov eax, 0", f"adox {current}, rax")
        self.code(f"adc {current}, 0")
        self.put(first + len(operands), high)
