enum { DOUBLED = 2 };
int area(int side, int factor);
int scale(int x, int factor);
