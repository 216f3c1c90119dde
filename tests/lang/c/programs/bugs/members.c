// call: update(int slot, int value, long far)
struct account {
  int limits[4];
  int balance;
};
static int table[100], neighbour[100000];

int update(int slot, int value, long far) {
  struct account account = {{0}, 10};
  if (slot >= 0 && slot <= 4) account.limits[slot] = value; // BUG out-of-bounds
  if (slot == 9) return table[far];                         // BUG out-of-bounds
  if (slot == 10 && far > 5000 && far < 6000) table[far]++; // BUG out-of-bounds
  return 100 / account.balance + neighbour[0];
}
