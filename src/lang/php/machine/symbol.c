#include "lang/php/machine/symbol.h"

#include "lang/php/machine/machine.h"

#include <string.h>

pw_php_symbol *pw_php_intern(pw_php *php, const char *name, size_t size) {
  uint32_t number = pw_names_intern(&php->symbols.names, name, size);
  if (number < php->symbols.list.count) return php->symbols.list.items[number];
  pw_php_symbol *symbol = pw_arena_new(&php->memory.arena, 1, sizeof *symbol);
  symbol->name = pw_names_text(&php->symbols.names, number, NULL);
  symbol->size = (uint32_t)size;
  symbol->hash = pw_hash_mix(pw_hash_bytes(name, size), size);
  PW_PUSH(php->symbols.list, symbol);
  return symbol;
}

pw_php_symbol *pw_php_symbol_of(pw_php *php, const char *name) {
  return pw_php_intern(php, name, strlen(name));
}

pw_php_symbol *pw_php_intern_folded(pw_php *php, const char *name, size_t size) {
  if (size && name[0] == '\\') name++, size--;
  char small[128];
  char *folded = size <= sizeof small ? small : pw_php_allocate(php, size);
  small[0] = '\0';
  for (size_t i = 0; i < size; i++)
    folded[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] + 'a' - 'A' : name[i]);
  return pw_php_intern(php, folded, size);
}

pw_php_symbol *pw_php_site_symbol(pw_php *php, const pw_php_ast *node, bool is_folded) {
  const void **site = &php->frame->unit->sites[node->id];
  if (!*site)
    *site =
        (is_folded ? pw_php_intern_folded : pw_php_intern)(php, node->text.bytes, node->text.size);
  return (pw_php_symbol *)*site;
}
