int contains(const char *hay, const char *needle) {
  for (; *hay; hay++) {
    int i = 0;
    while (needle[i] && hay[i] == needle[i]) i++;
    if (!needle[i]) return 1;
  }
  return 0;
}
