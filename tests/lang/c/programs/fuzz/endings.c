/* Ends in the way that the first byte picks. The second is a size or an index. */
#include <alloca.h>
#include <assert.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char table[9], large[1 << 20];
static int runs;
static jmp_buf back;

static int descend(int depth) {
  volatile char frame[64] = {0};
  return depth < 0 ? 0 : descend(depth + 1) + frame[1];
}

static void leap(int size) {
  char local[24];
  memset(local, 0, sizeof local);
  if (size % 2) longjmp(back, 1);
}

static void *touch(void *index) {
  volatile char local[5] = {0};
  local[*(unsigned char *)index] = 1;
  return NULL;
}

static int pick(int choice) {
  switch (choice) {
  case 3:
  case 5: return 1;
  case 4: return 2;
  default: return choice > 7 ? table[0] : 0;
  }
}

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  /* Each run starts afresh. */
  assert(!runs++ && !large[sizeof large / 2]++ && !fopen("written", "r"));
  if (size < 2) return -1;
  unsigned char k = data[1];
  volatile char local[7] = {0};
  char *block = calloc(13, 1);
  pthread_t thread;
  switch (data[0]) {
  case 0: table[k] = 1; break;
  case 1: local[k] = 1; break;
  case 2: block[k] = 1; break;
  case 3: local[0] = block[k]; break;
  case 4: free(block), local[0] = k > 9 ? block[0] : 0; return 0;
  case 5: free(block + k); return 0;
  case 6: memset(block, 1, k); break;
  case 7: local[0] = (char)strlen(memset(block, 1, k < 13 ? k : 13)); break;
  case 8: ((volatile char *)alloca(size + 3))[k] = 1; break;
  case 9: local[0] = (char)(100 / (k - 3)); break;
  case 10: assert(k != 4); break;
  case 11: if (k == 5) exit(3); break;
  case 12: local[0] = *(k == 6 ? (volatile char *)NULL : local); break;
  case 13: if (!setjmp(back)) leap(k); leap(0); break;
  case 14: fputs("text", fopen("written", "w")); break;
  case 15: block = realloc(block, 3 << 20), block[(3 << 20) - 8 + k] = 1; break;
  case 16: pthread_create(&thread, NULL, touch, &k), pthread_join(thread, NULL); break;
  case 17: if (k == 7) system("touch written"); break;
  case 18: for (int i = 0; i < k; i++) local[0] = (char)pick(i); break;
  case 19: local[0] = (char)(pick(k) + memcmp(data, "\x13\x04", 2)); break;
  case 'h': for (;;) local[0]++;
  case 'o': local[0] = (char)(0x7ffffff0 + k); break;
  case 's': return descend(0);
  default: break;
  }
  free(block);
  return 0;
}
