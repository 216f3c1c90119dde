<?php
// print_r, var_dump, var_export, serialize and unserialize, for values that hold objects. What
// __is_walkable refuses goes back to the built-in. `$open` has the objects that are being written.

function __shown_properties(object $object): mixed {
    return method_exists($object, '__debugInfo') ? $object->__debugInfo() ?? [] : (array) $object;
}

// The name of a property, and what hides it: '*', a class, or null.
function __unmangled(mixed $key): array {
    return is_string($key) && str_starts_with($key, "\0") ? array_reverse(explode("\0", substr($key, 1), 2)) : [$key, null];
}

function __print_r(mixed $value, string $indent = '', array $open = []): mixed {
    if (!__is_walkable($value)) return print_r($value, true);
    $text = is_array($value) ? "Array\n" : $value::class . " Object\n";
    if ($value instanceof UnitEnum) {
        $text = $value::class . ' Enum' . ($value instanceof BackedEnum ? ':' . get_debug_type($value->value) : '') . "\n";
    }
    if (in_array($value, $open, true)) return "$text *RECURSION*";
    if (is_object($value)) $open[] = $value;
    $text .= "$indent(\n";
    foreach (is_array($value) ? $value : __shown_properties($value) as $key => $inner) {
        [$name, $scope] = is_array($value) ? [$key, null] : __unmangled($key);
        $mark = $scope === null ? '' : ($scope === '*' ? ':protected' : ":$scope:private");
        $text .= "$indent    [$name$mark] => " . __print_r($inner, "$indent        ", $open) . "\n";
    }
    return "$text$indent)\n";
}

// PHP gives the number of a dead object to a new one, so the numbers are unknown.
function __var_dump(mixed $value, string $indent = '', array $open = []): void {
    echo $indent;
    if (!__is_walkable($value)) {
        var_dump($value);
    } elseif ($value instanceof UnitEnum) {
        echo 'enum(', $value::class, "::$value->name)\n";
    } elseif (in_array($value, $open, true)) {
        echo "*RECURSION*\n";
    } else {
        if (is_object($value)) $open[] = $value;
        $entries = is_array($value) ? $value : __shown_properties($value);
        echo is_array($value) ? 'array' : 'object(' . $value::class . ')#' . __object_number() . ' ', '(', count($entries), ") {\n";
        foreach ($entries as $key => $inner) {
            [$name, $scope] = is_array($value) ? [$key, null] : __unmangled((string) $key);
            $mark = $scope === null ? '' : ($scope === '*' ? ':protected' : ":\"$scope\":private");
            echo "$indent  [", is_int($name) ? $name : "\"$name\"", "$mark]=>\n";
            __var_dump($inner, "$indent  ", $open);
        }
        echo "$indent}\n";
    }
}

function __var_export(mixed $value, string $indent = '', array $open = []): mixed {
    if (!__is_walkable($value)) return var_export($value, true);
    if (in_array($value, $open, true)) return 'NULL';
    $text = $indent === '' ? '' : "\n$indent";
    if ($value instanceof UnitEnum) return "$text\\" . $value::class . "::$value->name";
    if (is_object($value)) $open[] = $value;
    $is_bare = is_array($value) || $value::class === 'stdClass';
    $text .= is_array($value) ? "array (\n" : ($is_bare ? "(object) array(\n" : '\\' . $value::class . "::__set_state(array(\n");
    foreach ((array) $value as $key => $inner) {
        $name = is_array($value) ? '  ' . var_export($key, true) : '   ' . var_export(__unmangled((string) $key)[0], true);
        $text .= "$indent$name => " . __var_export($inner, "$indent  ", $open) . ",\n";
    }
    return $text . $indent . ($is_bare ? ')' : '))');
}

// Each value takes the next slot, by which a later use of the same object names it.
final class __Serializer {
    private $slots = [], $count = 0;

    public static function text_of(mixed $value): mixed { return (new self())->write($value); }

    private static function kept(object $object): mixed {
        if (method_exists($object, '__serialize')) return $object->__serialize();
        if (!method_exists($object, '__sleep')) return (array) $object;
        [$names, $all, $kept] = [$object->__sleep(), (array) $object, []];
        foreach ($names as $name) {
            foreach ([$name, "\0" . $object::class . "\0$name", "\0*\0$name"] as $key) {
                if (array_key_exists($key, $all)) $kept[$key] = $all[$key];
            }
        }
        return $kept;
    }

    private function write(mixed $value): mixed {
        $this->count++;
        if (!__is_walkable($value)) return serialize($value);
        $start = 'a:';
        if (is_object($value)) {
            if (isset($this->slots[spl_object_id($value)])) return 'r:' . $this->slots[spl_object_id($value)] . ';';
            $this->slots[spl_object_id($value)] = $this->count;
            if ($value instanceof UnitEnum) return 'E' . substr(serialize($value::class . ":$value->name"), 1);
            $class = substr(serialize($value::class), 1, -1);
            if ($value instanceof Serializable && !method_exists($value, '__serialize')) {
                $data = $value->serialize();
                return $data === null ? 'N;' : "C$class:" . strlen($data) . ':{' . $data . '}';
            }
            [$start, $has_names, $value] = ["O$class:", !method_exists($value, '__serialize'), self::kept($value)];
        }
        $text = $start . count($value) . ':{';
        foreach ($value as $key => $inner) $text .= serialize(empty($has_names) ? $key : (string) $key) . $this->write($inner);
        return $text . '}';
    }
}

final class __Unserializer {
    private $at = 0, $slots = [], $sleepers = [], $is_lost = false;

    private function __construct(private string $text) {}

    // A list of the value, or null for text that is malformed, or holds references or unknown classes.
    public static function value_of(string $text): ?array {
        $reader = new self($text);
        $value = $reader->read(true);
        if ($reader->is_lost) return null;
        foreach ($reader->sleepers as [$object, $data]) $data === null ? $object->__wakeup() : $object->__unserialize($data);
        return [$value];
    }

    private function take(string $pattern): array {
        $this->is_lost = $this->is_lost || !preg_match($pattern, $this->text, $found, 0, $this->at);
        if ($this->is_lost) return ['', '', 0];
        $this->at += strlen($found[0]);
        return $found;
    }

    private function bytes(int $size, string $end): string {
        $bytes = substr($this->text, $this->at, $size);
        $this->is_lost = $this->is_lost || substr($this->text, $this->at + $size, strlen($end)) !== $end;
        $this->at += $size + strlen($end);
        return $bytes;
    }

    private function entries(int $count): array {
        for ($entries = []; $count > 0 && !$this->is_lost; $count--) {
            $key = $this->read(false);
            $entries[$key] = $this->read(true);
        }
        $this->bytes(0, '}');
        return $entries;
    }

    private function fill(object $object, string $kind, int $count): void {
        if ($kind === 'C') {
            $data = $this->bytes($count, '}');
            $this->is_lost = $this->is_lost || !$object instanceof Serializable;
            if (!$this->is_lost) $object->unserialize($data);
            return;
        }
        $entries = $this->entries($count);
        if (method_exists($object, '__unserialize')) {
            $this->sleepers[] = [$object, $entries];
            return;
        }
        foreach ($entries as $key => $value) __set_property($object, __unmangled((string) $key)[0], $value);
        if (method_exists($object, '__wakeup')) $this->sleepers[] = [$object, null];
    }

    private function read(bool $has_slot): mixed {
        [$start, $kind, $size] = $this->take('/(?|(N)();|([bid]):([^;]+);|(r):(\d+);|([sEOC]):(\d+):"|(a):(\d+):\{)/A');
        $slot = count($this->slots) + 1;
        if ($has_slot) $this->slots[$slot] = null;
        if ($kind === 'O' || $kind === 'C') {
            $class = $this->bytes($size, '":');
            $count = $this->take('/()(\d+):\{/A')[2];
            $object = $this->is_lost || class_exists($class) !== true ? null : __instantiate(__find_class($class));
            if (!is_object($object) || !__is_walkable($object)) return !($this->is_lost = true);
            $this->fill($this->slots[$slot] = $object, $kind, $count);
            return $object;
        }
        $value = match ($kind) {
            's' => $this->bytes($size, '";'),
            'a' => $this->entries($size),
            'i' => (int) $size,
            'E' => constant(str_replace(':', '::', $this->bytes($size, '";'))),
            'r' => $this->slots[$size] ?? null,
            '' => null,
            default => unserialize($start),
        };
        if ($has_slot) $this->slots[$slot] = $value;
        return $value;
    }
}
