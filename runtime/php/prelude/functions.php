<?php
// Built-in functions that are interpreted with the application, because they keep state, pass
// references to a callback, or are simplest so. Names that start with __ are private.

function is_iterable($value) {
    return is_array($value) || $value instanceof Traversable;
}

function is_countable($value) {
    return is_array($value) || $value instanceof Countable;
}

function array_walk(&$array, $callback, ...$extra) {
    foreach ($array as $key => &$value) $callback($value, $key, ...$extra);
    return true;
}

function __walked($array, $callback, $extra) {
    foreach ($array as $key => &$value) {
        if (is_array($value)) $value = __walked($value, $callback, $extra);
        else $callback($value, $key, ...$extra);
    }
    return $array;
}

function array_walk_recursive(&$array, $callback, ...$extra) {
    $array = __walked($array, $callback, $extra);
    return true;
}

function __filter_each($value, $filter) {
    if ($filter === FILTER_DEFAULT) return $value;
    if (!is_array($value)) return filter_var($value, $filter);
    $filtered = [];
    foreach ($value as $key => $one) $filtered[$key] = __filter_each($one, $filter);
    return $filtered;
}

function filter_var_array($array, $options = FILTER_DEFAULT, $add_empty = true) {
    if (!is_array($options)) return __filter_each($array, $options);
    $filtered = [];
    foreach ($options as $key => $rule) {
        if (!array_key_exists($key, $array)) {
            if ($add_empty) $filtered[$key] = null;
        } elseif (is_array($rule)) {
            $filtered[$key] = filter_var($array[$key], $rule['filter'] ?? FILTER_DEFAULT, $rule);
        } else {
            $filtered[$key] = filter_var($array[$key], $rule);
        }
    }
    return $filtered;
}

function filter_input_array($type, $options = FILTER_DEFAULT, $add_empty = true) {
    $input = __input($type);
    return $input ? filter_var_array($input, $options, $add_empty) : null;
}

function array_reduce($array, $callback, $initial = null) {
    foreach ($array as $value) $initial = $callback($initial, $value);
    return $initial;
}

function array_column($array, $column_key, $index_key = null) {
    $column = [];
    foreach ($array as $row) {
        $fields = is_object($row) ? get_object_vars($row) : $row;
        if (!is_array($fields)) continue;
        if ($column_key !== null && !array_key_exists($column_key, $fields)) continue;
        $value = $column_key === null ? $row : $fields[$column_key];
        if ($index_key !== null && array_key_exists($index_key, $fields)) $column[$fields[$index_key]] = $value;
        else $column[] = $value;
    }
    return $column;
}

function array_chunk($array, $length, $preserve_keys = false) {
    if (__is_constant($length) && $length < 1) throw new ValueError('array_chunk(): Argument #2 ($length) must be greater than 0');
    $chunks = $chunk = [];
    foreach ($array as $key => $value) {
        if ($preserve_keys) $chunk[$key] = $value;
        else $chunk[] = $value;
        if (count($chunk) < $length) continue;
        $chunks[] = $chunk;
        $chunk = [];
    }
    if ($chunk) $chunks[] = $chunk;
    return $chunks;
}

function array_pad($array, $length, $value) {
    $missing = abs($length) - count($array);
    if ($missing <= 0) return $array;
    $padding = array_fill(0, $missing, $value);
    return $length < 0 ? array_merge($padding, $array) : array_merge($array, $padding);
}

function array_merge_recursive(...$arrays) {
    $merged = [];
    foreach ($arrays as $array) $merged = __merge_into($merged, $array);
    return $merged;
}

function __merge_into($merged, $array) {
    foreach ($array as $key => $value) {
        if (is_int($key)) $merged[] = $value;
        elseif (!array_key_exists($key, $merged)) $merged[$key] = $value;
        else $merged[$key] = __merge_into((array) ($merged[$key] ?? [null]), (array) ($value ?? [null]));
    }
    return $merged;
}

function array_replace_recursive($array, ...$replacements) {
    foreach ($replacements as $replacement) {
        foreach ($replacement as $key => $value) {
            $both = is_array($value) && is_array($array[$key] ?? null);
            $array[$key] = $both ? array_replace_recursive($array[$key], $value) : $value;
        }
    }
    return $array;
}

// The last argument compares values, or keys. An entry stays if its being shared is as wanted.
function __sift($array, $others, $by_key, $wanted) {
    $compare = array_pop($others);
    foreach ($others as $other) {
        foreach ($array as $key => $value) {
            $is_shared = false;
            foreach ($other as $other_key => $other_value) {
                $order = $by_key ? $compare($key, $other_key) : $compare($value, $other_value);
                if ($order == 0) $is_shared = true;
            }
            if ($is_shared !== $wanted) unset($array[$key]);
        }
    }
    return $array;
}

function array_udiff($array, ...$rest) { return __sift($array, $rest, false, false); }
function array_uintersect($array, ...$rest) { return __sift($array, $rest, false, true); }
function array_diff_ukey($array, ...$rest) { return __sift($array, $rest, true, false); }
function array_intersect_ukey($array, ...$rest) { return __sift($array, $rest, true, true); }

// The same where both must agree. `$calls` says which of the last arguments compare values and keys.
function __sift_pairs(mixed $array, array $others, array $calls, bool $wanted): mixed {
    $plain = fn(mixed $one, mixed $other): bool => (string) $one !== (string) $other;
    $keys_differ = $calls[1] ? array_pop($others) : $plain;
    $values_differ = $calls[0] ? array_pop($others) : $plain;
    foreach ($others as $other) {
        foreach ($array as $key => $value) {
            $is_shared = false;
            foreach ($other as $other_key => $other_value) {
                if ($keys_differ($key, $other_key) == 0 && $values_differ($value, $other_value) == 0) $is_shared = true;
            }
            if ($is_shared !== $wanted) unset($array[$key]);
        }
    }
    return $array;
}

function array_udiff_assoc(mixed $array, mixed ...$rest): mixed { return __sift_pairs($array, $rest, [true, false], false); }
function array_diff_uassoc(mixed $array, mixed ...$rest): mixed { return __sift_pairs($array, $rest, [false, true], false); }
function array_udiff_uassoc(mixed $array, mixed ...$rest): mixed { return __sift_pairs($array, $rest, [true, true], false); }
function array_uintersect_assoc(mixed $array, mixed ...$rest): mixed { return __sift_pairs($array, $rest, [true, false], true); }
function array_intersect_uassoc(mixed $array, mixed ...$rest): mixed { return __sift_pairs($array, $rest, [false, true], true); }
function array_uintersect_uassoc(mixed $array, mixed ...$rest): mixed { return __sift_pairs($array, $rest, [true, true], true); }

function iterator_count($iterator) {
    return count(iterator_to_array($iterator, false));
}

function preg_replace_callback_array($pattern, $subject, $limit = -1, &$count = null, $flags = 0) {
    $count = 0;
    foreach ($pattern as $each => $callback) {
        $subject = preg_replace_callback($each, $callback, $subject, $limit, $hits, $flags);
        $count += $hits;
    }
    return $subject;
}

function preg_filter($pattern, $replacement, $subject, $limit = -1) {
    $changed = [];
    foreach ((array) $subject as $key => $value) {
        $value = preg_replace($pattern, $replacement, $value, $limit, $hits);
        if ($hits) $changed[$key] = $value;
    }
    return is_array($subject) ? $changed : $changed[0] ?? null;
}

function strtok($string, $token = null) {
    static $left = '';
    if ($token === null) $token = $string;
    else $left = (string) $string;
    $left = substr($left, strspn($left, $token));
    if ($left === '') return false;
    $size = strcspn($left, $token);
    $found = substr($left, 0, $size);
    $left = substr($left, $size + 1);
    return $found;
}

function http_build_query($data, $numeric_prefix = '', $arg_separator = null, $encoding_type = 1) {
    $encode = $encoding_type == PHP_QUERY_RFC3986 ? 'rawurlencode' : 'urlencode';
    $pairs = [];
    foreach (is_object($data) ? get_object_vars($data) : $data as $key => $value) {
        __add_pairs($pairs, is_int($key) ? $numeric_prefix . $key : $encode($key), $value, $encode);
    }
    return implode($arg_separator ?? '&', $pairs);
}

function __add_pairs(&$pairs, $name, $value, $encode) {
    if (is_scalar($value)) {
        $pairs[] = $name . '=' . ($value === false ? '0' : $encode($value));
    } elseif ($value !== null) {
        foreach ($value as $key => $inner) __add_pairs($pairs, $name . '%5B' . $encode($key) . '%5D', $inner, $encode);
    }
}

class Directory {
    public $path, $handle;

    public function read() { return readdir($this->handle); }
    public function rewind() {}
    public function close() {}
}

function dir($directory) {
    $opened = new Directory();
    $opened->path = $directory;
    $opened->handle = opendir($directory);
    return $opened->handle ? $opened : false;
}

function __json_data($object) {
    if ($object instanceof JsonSerializable) return $object->jsonSerialize();
    if ($object instanceof DateTimeInterface || $object instanceof DateTimeZone || $object instanceof DateInterval) return $object->__serialize();
    if ($object instanceof ArrayObject || $object instanceof ArrayIterator) return (object) $object->getArrayCopy();
    return $object instanceof BackedEnum ? $object->value : $object;
}

function __public_properties($object) {
    return get_object_vars($object);
}

function class_parents(mixed $object_or_class, mixed $autoload = true): mixed {
    if (__find_class($object_or_class) === null) return false;
    $parent = get_parent_class($object_or_class);
    if (!__is_constant($parent)) return (array) \Pathwise\detail();
    return $parent === false ? [] : [$parent => $parent] + class_parents($parent);
}

function class_uses(mixed $object_or_class, mixed $autoload = true): mixed {
    $number = __find_class($object_or_class);
    return $number === null ? false : array_combine(__facts($number)['traits'], __facts($number)['traits']);
}

function class_implements(mixed $object_or_class, mixed $autoload = true): mixed {
    $number = __find_class($object_or_class);
    if ($number === null) return false;
    if (!__is_constant($number)) return (array) \Pathwise\detail();
    $facts = __facts($number);
    $all = $facts['parent'] === null ? [] : (class_implements($facts['parent']) ?: []);
    foreach ($facts['interfaces'] as $name) $all += [$name => $name] + (class_implements($name) ?: []);
    foreach (['Stringable', 'UnitEnum', 'BackedEnum'] as $name) {
        if (is_subclass_of($facts['name'], $name)) $all[$name] = $name;
    }
    return $all;
}

function iterator_apply(mixed $iterator, mixed $callback, mixed $args = null): int {
    $count = 0;
    foreach ($iterator as $ignored) {
        $count++;
        if ($callback(...$args ?? []) !== true) break;
    }
    return $count;
}

function stream_copy_to_stream(mixed $from, mixed $to, mixed $length = null, mixed $offset = 0): mixed {
    return fwrite($to, stream_get_contents($from, $length, $offset ?: -1));
}
