/* Two quadratic loops: one behind a nine-byte token, the other behind trailing blanks. */
static int sections(const char *s) {
  int found = 0;
  for (; *s; s++) {
    const char *token = "<![CDATA[", *q = s;
    while (*token && *q == *token) token++, q++;
    if (*token) continue;
    while (*q && !(q[0] == ']' && q[1] == ']' && q[2] == '>')) q++;
    if (*q) found++, s = q;
  }
  return found;
}

static int trimmed_length(const char *s) {
  int i = 0;
  for (; s[i]; i++) {
    int j = i;
    while (s[j] == ' ') j++;
    if (!s[j]) break;
  }
  return i;
}

int scan(const char *s) { return sections(s) + trimmed_length(s); }

int scan_once(const char *s) {
  int tags = 0;
  for (; *s; s++)
    if (*s == '<') tags++;
  return tags;
}

/* The word is "secret". The solver cannot see through the hash, so a corpus must supply it. */
int keyword(const char *s, int n) {
  int work = 0;
  for (int i = 0; i + 6 <= n; i++) {
    unsigned long long hash = 14695981039346656037ULL;
    for (int k = 0; k < 6; k++) hash = (hash ^ (unsigned char)s[i + k]) * 1099511628211ULL;
    if (hash * hash == 9855394171648494497ULL)
      for (int j = i; j < n; j++) work += j;
  }
  return work;
}
