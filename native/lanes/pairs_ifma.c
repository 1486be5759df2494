#define LANES_EMULATED 0
#include "lanes/vector.h"

#include "lanes/pairs.h"
