#include "shapes.h"

int scale(int x, int factor) { return x + factor; }
int main(void) { return scale(1, 2); }
