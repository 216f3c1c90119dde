#include "shapes.h"

#include <stdio.h>

int main(void) { return area(getchar(), DOUBLED); }
