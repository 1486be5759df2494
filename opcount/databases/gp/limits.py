"""What one GP database, with a scheme's inline text and a script, may consume."""

# Processor time is a reserve that each price asked for tops up a little, so a long sweep never drains it.
CPU_SECONDS = 3
CPU_SECONDS_PER_PRICE = 0.01
LIFETIME_CPU_SECONDS = 600
DEADLINE_SECONDS = 6

STATEMENTS = 20_000
STATEMENT_TOKENS = 200_000
MEMORY_BYTES = 768 * 2**20
STACK_BYTES = 256 * 2**20
OUTPUT_BYTES = 4 * 2**20
