#define LANES_EMULATED 1
#include "lanes/vector.h"

#include "residue/lane_product.h"
