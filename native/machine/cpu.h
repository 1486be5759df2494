/* What this CPU and its operating system can run. */
#ifndef OPCOUNT_CPU_H
#define OPCOUNT_CPU_H

#include <stdbool.h>

bool cpu_has_ifma(void);
bool cpu_has_sha(void);

#endif
