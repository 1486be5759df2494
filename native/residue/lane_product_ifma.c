#define LANES_EMULATED 0
#include "lanes/vector.h"

#include "residue/lane_product.h"
