/* Each kind of bracket makes another state, and a deeper level covers nothing new. */
void run(const unsigned char *text) {
  char open[20];
  int depth = 0;
  for (int i = 0; i < 24; i++) {
    if (text[i] == '(') open[depth++] = 1;
    else if (text[i] == '[' && depth < 20) open[depth++] = 2;
    else if (text[i] == '{' && depth < 20) open[depth++] = 3;
    else if (text[i] != ' ') return;
  }
}
