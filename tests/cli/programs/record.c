/* Thousands of paths, two faults, and a line that only one path reaches.
 * </script><img src=x onerror="document.title='run'"> must stay text in a report. */
static const int weights[4] = {1, 2, 3, 4};

static int share(int total, int parts) { return total / parts; }

int record(const unsigned char *field, int n) {
  int high = 0;
  for (int i = 0; i < n; i++)
    if (field[i] > 100) high++;
  if (high == n) return share(60, field[0] - 101);
  if (high == 2) return weights[field[1] & 7];
  return high;
}
