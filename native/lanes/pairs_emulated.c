#define LANES_EMULATED 1
#include "lanes/vector.h"

#include "lanes/pairs.h"
