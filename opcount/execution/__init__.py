"""Running a scheme on the kernel."""

from opcount.execution.running import RecordedCall, TestResult, record_calls, run_tests

__all__ = ["RecordedCall", "TestResult", "record_calls", "run_tests"]
