// call: fill(int count, int step)
static char line[1500];

void fill(int count, int step) {
  if (count > 1501 || step != 1) return;
  for (int i = 0; i < count; i += step) line[i] = ' '; // BUG out-of-bounds
}
