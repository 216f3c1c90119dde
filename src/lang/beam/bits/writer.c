#include "lang/beam/bits/writer.h"

#include "base/tunables.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/store.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/number/convert.h"

#include <string.h>

/* A store is appended to in place even if this many more bits lie before the view than in it. */
enum { READ_BITS = 8 * 8192 };

static pw_beam_store *open_store(pw_beam_writer *writer) {
  if (!writer->store) writer->store = pw_beam_store_new(writer->beam, writer->expected);
  return writer->store;
}

void pw_beam_writer_word(pw_beam_writer *writer, uint64_t word, unsigned width) {
  pw_beam_store_word(writer->beam, open_store(writer), word, width);
}

void pw_beam_writer_term(pw_beam_writer *writer, pw_term word) {
  pw_beam_store_term(writer->beam, open_store(writer), word);
}

void pw_beam_writer_byte(pw_beam_writer *writer, pw_beam_value integer) {
  if (pw_beam_is_small(integer))
    pw_beam_writer_word(writer, (uint64_t)pw_beam_small_number(integer), 8);
  else
    pw_beam_writer_term(writer, pw_beam_number_low_bits(writer->beam, integer, 8));
}

static void add_part(pw_beam_writer *writer, pw_beam_bits part) {
  if (writer->part_count == writer->part_capacity) {
    writer->part_capacity = 2 * writer->part_capacity + 4;
    pw_beam_bits *parts =
        pw_beam_allocate(writer->beam->heap, writer->part_capacity * sizeof *parts);
    if (writer->part_count) memcpy(parts, writer->parts, writer->part_count * sizeof *parts);
    writer->parts = parts;
  }
  writer->parts[writer->part_count++] = part;
}

static pw_beam_bits written(pw_beam_writer *writer) {
  pw_beam_bits all = pw_beam_store_view(open_store(writer));
  return pw_beam_bits_after(&all, writer->start);
}

static void close_store(pw_beam_writer *writer) {
  if (writer->store && writer->store->used > writer->start) add_part(writer, written(writer));
  writer->store = NULL;
  writer->start = writer->expected = 0;
}

void pw_beam_writer_bits(pw_beam_writer *writer, const pw_beam_bits *bits) {
  pw_beam_bits view = pw_beam_bits_normalize(*bits);
  if (view.store->nesting >= PW_TUNED(beam_rope_depth))
    pw_beam_bits_concretize_size(writer->beam, &view);
  if (view.extra) {
    close_store(writer);
    add_part(writer, view);
  } else {
    pw_beam_store_copy(writer->beam, open_store(writer), &view);
  }
}

void pw_beam_writer_extend(pw_beam_writer *writer, const pw_beam_bits *bits) {
  pw_beam_store *store = bits->store;
  /* A buffer that is read at one end and written at the other must let go of what has been read. */
  bool is_mostly_read = bits->offset > READ_BITS + (uint64_t)bits->size;
  if (store->grows && !store->nesting && !is_mostly_read &&
      bits->offset + (uint64_t)bits->size == store->used) {
    writer->store = store;
    writer->start = bits->offset;
  } else {
    pw_beam_writer_bits(writer, bits);
  }
}

static pw_beam_bits concatenate(pw_beam *beam, pw_beam_bits *parts, size_t count) {
  pw_beam_store *store = pw_beam_store_new(beam, 0);
  pw_beam_bits all = pw_beam_store_view(store);
  store->parts = parts;
  store->part_count = count;
  for (const pw_beam_bits *part = parts; part < parts + count; part++) {
    all.size += part->size;
    if (!part->extra) continue;
    all.extra =
        all.extra ? pw_term_binary(beam->terms, PW_OP_ADD, all.extra, part->extra) : part->extra;
    store->least += part->store->least;
    store->nesting = (uint8_t)PW_MAX(store->nesting, part->store->nesting + 1);
  }
  return all;
}

pw_beam_value pw_beam_writer_finish(pw_beam_writer *writer) {
  if (!writer->part_count) return pw_beam_bits_value(writer->beam, written(writer));
  close_store(writer);
  return pw_beam_bits_value(writer->beam,
                            writer->part_count == 1
                                ? writer->parts[0]
                                : concatenate(writer->beam, writer->parts, writer->part_count));
}
