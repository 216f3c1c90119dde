#include "lang/php/machine/note.h"

#include "lang/php/machine/machine.h"

#include <string.h>

void pw_php_add_note_at(pw_php *php, pw_page_loss_kind kind, const char *text, uint32_t file,
                        uint32_t line) {
  size_t size = strlen(text);
  uint64_t place = (uint64_t)file << 32 | line;
  uint64_t *is_known =
      pw_map_at(&php->notes.keys, pw_hash_mix(pw_hash_bytes(text, size) + kind, place));
  if (*is_known) return;
  *is_known = true;
  text = pw_arena_copy(&php->memory.arena, text, size);
  PW_PUSH(php->notes.list, (pw_php_note){kind, file, line, text});
}

void pw_php_add_note(pw_php *php, pw_page_loss_kind kind, const char *text) {
  if (pw_php_alive(php)) pw_php_add_note_at(php, kind, text, pw_php_here(php), php->line);
}
