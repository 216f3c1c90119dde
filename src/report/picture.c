#include "report/picture.h"

#include "report/text/brief.h"

#include <math.h>

enum { HEAD = 1024, RANGES = 256, SIDE = 96 };

static json_t *head_of(const json_t *values) {
  json_t *head = json_array();
  for (size_t i = 0; i < PW_MIN(json_array_size(values), HEAD); i++)
    json_array_append(head, json_array_get(values, i));
  return head;
}

static void set_ranges(json_t *picture, const json_t *values) {
  size_t count = json_array_size(values), ranges = PW_MIN(count, RANGES);
  json_t *lows = json_array(), *highs = json_array();
  for (size_t i = 0; i < ranges; i++) {
    double low = INFINITY, high = -INFINITY;
    for (size_t at = i * count / ranges; at < (i + 1) * count / ranges; at++) {
      double value = pw_json_number(json_array_get(values, at));
      low = fmin(low, value);
      high = fmax(high, value);
    }
    json_array_append_new(lows, pw_json_real(low));
    json_array_append_new(highs, pw_json_real(high));
  }
  pw_json_set(picture, "low", lows);
  pw_json_set(picture, "high", highs);
}

static void set_cells(json_t *picture, const json_t *values, size_t width) {
  size_t height = json_array_size(values) / width;
  size_t rows = PW_MIN(height, SIDE), columns = PW_MIN(width, SIDE);
  json_t *cells = json_array();
  for (size_t y = 0; y < rows; y++) {
    json_t *row = json_array();
    for (size_t x = 0; x < columns; x++)
      json_array_append(row,
                        json_array_get(values, y * height / rows * width + x * width / columns));
    json_array_append_new(cells, row);
  }
  pw_json_set(picture, "cells", cells);
}

static json_t *picture_of(const char *name, const json_t *values, const json_t *shape) {
  bool is_text = json_is_true(json_object_get(shape, "text"));
  size_t count = json_array_size(values);
  pw_text brief = {0};
  pw_report_brief(values, is_text, &brief);
  json_t *picture =
      json_pack("{ss so so sb so}", "name", name, "count", pw_json_unsigned(count), "brief",
                pw_json_text(pw_text_string(&brief)), "is_text", is_text, "head", head_of(values));
  pw_text_free(&brief);
  const json_t *dimensions = json_object_get(shape, "dimensions");
  size_t rank = json_array_size(dimensions);
  double width = rank > 1 ? pw_json_number(json_array_get(dimensions, rank - 1)) : 0;
  if (width >= 1 && width <= (double)count)
    set_cells(picture, values, (size_t)width);
  else
    set_ranges(picture, values);
  return picture;
}

void pw_picture_inputs(json_t *object, const json_t *shapes) {
  if (!json_object_get(object, "inputs")) return;
  json_t *pictures = json_array(), *values;
  const char *name;
  json_object_foreach(json_object_get(object, "inputs"), name, values)
      json_array_append_new(pictures, picture_of(name, values, json_object_get(shapes, name)));
  pw_json_set(object, "inputs", pictures);
}
