#include "solve/sat/lookup.h"

#include "base/tunables.h"

/* An edge is twice a node's place, plus 1 if it is complemented. Node 0 is the constant false. */
typedef struct pw_diagram_node {
  uint32_t level;     /* the bit of the index that chooses */
  uint32_t low, high; /* edges; `low` is never complemented */
  uint32_t lookup;    /* the last one that has built this node, as the wire `bit` */
  pw_bit bit;
} diagram_node;

enum { EDGE_BITS = 29, MOST_NODES = 1 << 20 };

void pw_diagrams_free(pw_diagrams *diagrams) {
  pw_map_free(&diagrams->tables);
  PW_RELEASE(diagrams->roots);
  PW_RELEASE(diagrams->nodes);
  diagrams->lookups = 0;
}

static unsigned count_levels(size_t cells) {
  return cells > 1 ? 64 - (unsigned)__builtin_clzll(cells - 1) : 0;
}

static uint32_t make_node(pw_diagrams *diagrams, pw_map *made, uint32_t level, uint32_t low,
                          uint32_t high) {
  if (low == high) return low;
  uint32_t flip = low & 1;
  diagram_node node = {.level = level, .low = low ^ flip, .high = high ^ flip};
  uint64_t *edge =
      pw_map_at(made, ((uint64_t)level << EDGE_BITS | node.low) << EDGE_BITS | node.high);
  if (!*edge) {
    *edge = 2 * diagrams->nodes.count;
    PW_PUSH(diagrams->nodes, node);
  }
  return (uint32_t)*edge ^ flip;
}

/* Appends a root for each bit. Neighbours are joined level by level, from the index's lowest bit.
 */
static void add_table(pw_diagrams *diagrams, const uint64_t *cells, size_t count, unsigned width) {
  unsigned levels = count_levels(count);
  size_t size = (size_t)1 << levels;
  uint32_t *edges = pw_memory_new(size, sizeof *edges);
  pw_map made = {0};
  if (!diagrams->nodes.count) PW_PUSH(diagrams->nodes, (diagram_node){0});
  for (unsigned bit = 0; bit < width; bit++) {
    for (size_t i = 0; i < size; i++) edges[i] = i < count && cells[i] >> bit & 1;
    for (unsigned level = 0; level < levels; level++)
      for (size_t i = 0; i < size >> level >> 1; i++)
        edges[i] = make_node(diagrams, &made, level, edges[2 * i], edges[2 * i + 1]);
    PW_PUSH(diagrams->roots, edges[0]);
  }
  pw_map_free(&made);
  free(edges);
}

typedef struct builder {
  pw_circuit *circuit;
  pw_diagrams *diagrams;
  const pw_bit *index;
  unsigned index_width;
} builder;

static pw_bit follow(const builder *self, uint32_t edge) {
  if (edge < 2) return edge;
  diagram_node *node = &self->diagrams->nodes.items[edge / 2];
  if (node->lookup != self->diagrams->lookups) {
    pw_bit is_high = node->level < self->index_width ? self->index[node->level] : PW_SAT_FALSE;
    pw_bit high = is_high == PW_SAT_FALSE ? PW_SAT_FALSE : follow(self, node->high);
    pw_bit low = is_high == PW_SAT_TRUE ? PW_SAT_FALSE : follow(self, node->low);
    node->bit = pw_circuit_if(self->circuit, is_high, high, low);
    node->lookup = self->diagrams->lookups;
  }
  return node->bit ^ (edge & 1);
}

void pw_lookup_build(pw_circuit *circuit, pw_diagrams *diagrams, const pw_terms *terms,
                     const pw_node *lookup, const pw_bit *index, unsigned width, pw_bit *result) {
  size_t count = 0;
  const uint64_t *cells = pw_term_cells(terms, lookup->words[1], &count);
  circuit->is_full |= count * width > PW_TUNED(bit_blast_table_bits);
  if (circuit->is_full || !width) return;
  if (diagrams->nodes.count > MOST_NODES || diagrams->lookups == UINT32_MAX)
    pw_diagrams_free(diagrams);
  uint64_t *roots = pw_map_at(&diagrams->tables, lookup->words[1]);
  if (!*roots) {
    *roots = diagrams->roots.count + 1;
    add_table(diagrams, cells, count, PW_MAX(lookup->sort, 1U));
  }
  diagrams->lookups++;
  builder self = {circuit, diagrams, index, lookup->from};
  pw_bit is_inside = PW_SAT_TRUE;
  for (unsigned i = count_levels(count); i < lookup->from; i++)
    is_inside = pw_circuit_and(circuit, is_inside, index[i] ^ 1);
  for (unsigned i = 0; i < width; i++)
    result[i] =
        pw_circuit_and(circuit, is_inside, follow(&self, diagrams->roots.items[*roots - 1 + i]));
}
