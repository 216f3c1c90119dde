#include "shapes.h"

int area(int side, int factor) { return sizeof UNIT == 14 ? scale(side == LIMIT, factor) : 0; }
