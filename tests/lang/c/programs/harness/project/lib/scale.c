#include "shapes.h"

int scale(int x, int factor) { return factor / (x - 1); }
