// call: shade(double level)
char shade(double level) {
  if (!(level > 0)) level = 0;
  if (level > 1) level = 1;
  return " .:-=+*#%@"[(int)(level * 9)];
}
