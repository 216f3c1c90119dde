#include "lang/c/vm/memory/shadow.h"

#include "lang/c/vm/core/places.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/objects.h"

#include <assert.h>
#include <string.h>

bool pw_c_is_written(const pw_c_object *object, uint32_t offset, uint32_t size) {
  assert((uint64_t)offset + size <= object->size);
  if (!object->written || !size) return true;
  const uint8_t *written = object->written + offset;
  return written[0] == UINT8_MAX && memcmp(written, written + 1, size - 1) == 0;
}

void pw_c_note_written(pw_c_machine *machine, const pw_c_access *access, uint32_t size) {
  pw_c_object *object = pw_c_object_at(&machine->memory, access);
  if (size == object->size && !object->symbolic_size) pw_c_drop_written(&machine->memory, object);
  if (object->written) memset(object->written + access->offset, UINT8_MAX, size);
}

void pw_c_copy_written(pw_c_machine *machine, const pw_c_access *to, const pw_c_access *from,
                       uint32_t size) {
  const pw_c_object *source = pw_c_object_at(&machine->memory, from);
  if (pw_c_is_written(source, from->offset, size)) {
    pw_c_note_written(machine, to, size);
    return;
  }
  pw_c_add_written(machine, to->object);
  memmove(pw_c_object_at(&machine->memory, to)->written + to->offset,
          source->written + from->offset, size);
}

void pw_c_store_mask(pw_c_machine *machine, const pw_c_access *access, pw_sort sort,
                     const pw_c_slot *value) {
  assert(value->unwritten && !access->index);
  pw_term mask = pw_c_coerce(machine->terms, value->unwritten, (pw_sort)pw_c_width(sort));
  if (!pw_term_is_constant(machine->terms, mask))
    mask = pw_path_concretize(machine->path, pw_c_site(machine, PW_C_AT_SECOND_CHECK), mask);
  if (!pw_c_running(machine)) return;
  pw_wide written = ~pw_c_unsigned(sort, pw_c_constant_value(machine->terms, mask));
  pw_c_add_written(machine, access->object);
  memcpy(pw_c_object_at(&machine->memory, access)->written + access->offset, &written,
         pw_c_size(sort));
}
