<?php
// The iterators of the Standard PHP Library.

// As in PHP, it fetches the inner one's entry once at each step.
class IteratorIterator implements OuterIterator {
    protected $__inner, $__is_valid = false, $__key, $__value;

    public function __construct(mixed $iterator) {
        while ($iterator instanceof IteratorAggregate) $iterator = $iterator->getIterator();
        $this->__inner = $iterator;
    }

    protected function __fetch(): mixed {
        $is_valid = $this->__is_valid = $this->__inner->valid();
        $this->__value = $is_valid ? $this->__inner->current() : null;
        $this->__key = $is_valid ? $this->__inner->key() : null;
        return $is_valid;
    }

    public function __call(mixed $name, mixed $arguments): mixed { return $this->__inner->$name(...$arguments); }
    public function getInnerIterator(): mixed { return $this->__inner; }
    public function rewind(): void { $this->__inner->rewind(); $this->__fetch(); }
    public function valid(): mixed { return $this->__is_valid; }
    public function key(): mixed { return $this->__key; }
    public function current(): mixed { return $this->__value; }
    public function next(): void { $this->__inner->next(); $this->__fetch(); }
}

class EmptyIterator implements Iterator {
    public function rewind(): void {}
    public function valid(): bool { return false; }
    public function key(): never { throw new BadMethodCallException('Accessing the key of an EmptyIterator'); }
    public function current(): never { throw new BadMethodCallException('Accessing the value of an EmptyIterator'); }
    public function next(): void {}
}

class NoRewindIterator extends IteratorIterator {
    public function rewind(): void { $this->__fetch(); }
}

class InfiniteIterator extends IteratorIterator {
    public function next(): void {
        parent::next();
        if (!$this->__is_valid) parent::rewind();
    }
}

class LimitIterator extends IteratorIterator {
    private $__position = 0;

    public function __construct(mixed $iterator, private mixed $__offset = 0, private mixed $__limit = -1) { parent::__construct($iterator); }
    public function seek(mixed $offset): int {
        for (self::rewind(); $this->__position < $offset && $this->__is_valid;) self::next();
        return $this->__position;
    }

    public function getPosition(): int { return $this->__position; }
    public function valid(): bool { return $this->__is_within() && $this->__is_valid; }

    private function __is_within(): bool { return $this->__limit === -1 || $this->__position < $this->__offset + $this->__limit; }

    public function rewind(): void {
        $this->__inner->rewind();
        for ($this->__position = 0; $this->__position < $this->__offset && $this->__inner->valid(); $this->__position++) $this->__inner->next();
        $this->__fetch();
    }

    public function next(): void {
        $this->__inner->next();
        $this->__position++;
        if ($this->__is_within()) $this->__fetch();
    }
}

class AppendIterator extends IteratorIterator {
    private $__iterators = [], $__index = 0;

    public function __construct() {}
    public function getIteratorIndex(): mixed { return $this->__is_valid ? $this->__index : null; }
    public function rewind(): void { $this->__start(0); }

    public function append(mixed $iterator): void { $this->__iterators[] = $iterator; }

    public function next(): void {
        parent::next();
        if (!$this->__is_valid) $this->__start($this->__index + 1);
    }

    private function __start(mixed $index): void {
        for ($this->__is_valid = false; !$this->__is_valid && $index < count($this->__iterators); $index++) {
            $this->__inner = $this->__iterators[$this->__index = $index];
            parent::rewind();
        }
    }
}

class MultipleIterator implements Iterator {
    const MIT_NEED_ANY = 0, MIT_NEED_ALL = 1, MIT_KEYS_NUMERIC = 0, MIT_KEYS_ASSOC = 2;

    private $__iterators = [];

    public function __construct(private mixed $__flags = 1) {}
    public function getFlags(): mixed { return $this->__flags; }
    public function setFlags(mixed $flags): void { $this->__flags = $flags; }
    public function attachIterator(mixed $iterator, mixed $info = null): void { $this->__iterators[spl_object_id($iterator)] = [$iterator, $info]; }
    public function detachIterator(mixed $iterator): void { unset($this->__iterators[spl_object_id($iterator)]); }
    public function containsIterator(mixed $iterator): bool { return isset($this->__iterators[spl_object_id($iterator)]); }
    public function countIterators(): int { return count($this->__iterators); }
    public function rewind(): void { foreach ($this->__iterators as [$iterator]) $iterator->rewind(); }
    public function next(): void { foreach ($this->__iterators as [$iterator]) $iterator->next(); }
    public function key(): mixed { return $this->__each('key'); }
    public function current(): mixed { return $this->__each('current'); }

    public function valid(): bool {
        $needs_all = (bool) ($this->__flags & self::MIT_NEED_ALL);
        foreach ($this->__iterators as [$iterator]) if ($iterator->valid() !== $needs_all) return !$needs_all;
        return $needs_all && $this->__iterators;
    }

    private function __each(mixed $method): mixed {
        $all = [];
        foreach ($this->__iterators as [$iterator, $info]) {
            $all[$this->__flags & self::MIT_KEYS_ASSOC ? $info : count($all)] = $iterator->valid() ? $iterator->$method() : null;
        }
        return $all;
    }
}

class CachingIterator extends IteratorIterator {
    const CALL_TOSTRING = 1, TOSTRING_USE_KEY = 2, TOSTRING_USE_CURRENT = 4, TOSTRING_USE_INNER = 8, CATCH_GET_CHILD = 16, FULL_CACHE = 256;

    private $__flags, $__cache = [];

    public function __construct(mixed $iterator, mixed $flags = self::CALL_TOSTRING) {
        parent::__construct($iterator);
        $this->__flags = $flags;
    }

    public function next(): void {
        if (!$this->__fetch()) return;
        if ($this->__flags & self::FULL_CACHE) $this->__cache[$this->__key] = $this->__value;
        $this->__inner->next();
    }

    public function getFlags(): mixed { return $this->__flags; }
    public function setFlags(mixed $flags): void { $this->__flags = $flags; }
    public function getCache(): mixed { return $this->__cache; }
    public function hasNext(): mixed { return $this->__inner->valid(); }
    public function rewind(): void { $this->__inner->rewind(); $this->__cache = []; self::next(); }
    public function __toString(): string { return (string) $this->__value; }
}

abstract class FilterIterator extends IteratorIterator {
    public function rewind(): void { $this->__inner->rewind(); $this->__skip(); }
    public function next(): void { $this->__inner->next(); $this->__skip(); }

    private function __skip(): void {
        while ($this->__fetch() && !$this->accept()) $this->__inner->next();
    }
}

class CallbackFilterIterator extends FilterIterator {
    public function __construct(mixed $iterator, protected mixed $__callback) { parent::__construct($iterator); }
    public function accept(): mixed { return ($this->__callback)($this->current(), $this->key(), $this->__inner); }
}

class RegexIterator extends FilterIterator {
    const USE_KEY = 1, INVERT_MATCH = 2, MATCH = 0, GET_MATCH = 1, ALL_MATCHES = 2, SPLIT = 3, REPLACE = 4;

    public $replacement;

    public function __construct(mixed $iterator, protected mixed $__pattern, protected mixed $__mode = 0, protected mixed $__flags = 0) {
        parent::__construct($iterator);
    }

    public function getRegex(): mixed { return $this->__pattern; }
    public function getMode(): mixed { return $this->__mode; }
    public function setMode(mixed $mode): void { $this->__mode = $mode; }
    public function getFlags(): mixed { return $this->__flags; }
    public function setFlags(mixed $flags): void { $this->__flags = $flags; }

    public function accept(): bool {
        if (is_array($this->__value) && !($this->__flags & self::USE_KEY)) return false;
        $subject = (string) ($this->__flags & self::USE_KEY ? $this->__key : $this->__value);
        $matches = preg_match($this->__pattern, $subject, $groups) || $this->__mode === self::ALL_MATCHES;
        if ($this->__mode === self::ALL_MATCHES) preg_match_all($this->__pattern, $subject, $groups);
        $this->__value = match ($this->__mode) {
            self::MATCH => $this->__value,
            self::SPLIT => preg_split($this->__pattern, $subject),
            self::REPLACE => preg_replace($this->__pattern, (string) $this->replacement, $subject),
            default => $groups,
        };
        return $matches xor $this->__flags & self::INVERT_MATCH;
    }
}

abstract class RecursiveFilterIterator extends FilterIterator implements RecursiveIterator {
    public function hasChildren(): mixed { return $this->__inner->hasChildren(); }
    public function getChildren(): mixed { return new static($this->__inner->getChildren()); }
}

class ParentIterator extends RecursiveFilterIterator {
    public function accept(): mixed { return $this->hasChildren(); }
}

class RecursiveCallbackFilterIterator extends CallbackFilterIterator implements RecursiveIterator {
    public function hasChildren(): mixed { return $this->__inner->hasChildren(); }
    public function getChildren(): mixed { return new static($this->__inner->getChildren(), $this->__callback); }
}

class RecursiveRegexIterator extends RegexIterator implements RecursiveIterator {
    public function accept(): bool { return is_array($this->__value) ? (bool) $this->__value : parent::accept(); }
    public function hasChildren(): mixed { return $this->__inner->hasChildren(); }
    public function getChildren(): mixed { return new static($this->__inner->getChildren(), $this->__pattern, $this->__mode, $this->__flags); }
}

class RecursiveArrayIterator extends ArrayIterator implements RecursiveIterator {
    const CHILD_ARRAYS_ONLY = 4;

    public function hasChildren(): bool { return is_array($this->current()) || (is_object($this->current()) && !($this->__flags & 4)); }
    public function getChildren(): mixed { return new static($this->current(), $this->__flags); }
}

class RecursiveIteratorIterator implements OuterIterator {
    const LEAVES_ONLY = 0, SELF_FIRST = 1, CHILD_FIRST = 2, CATCH_GET_CHILD = 16;

    // The children of the entry at hand are still to come if `__descends` is set.
    private $__inner, $__outer = [], $__most = -1, $__descends = false;

    public function __construct(mixed $iterator, private mixed $__mode = 0, private mixed $__flags = 0) {
        $this->__inner = $iterator instanceof IteratorAggregate ? $iterator->getIterator() : $iterator;
    }

    public function __call(mixed $name, mixed $arguments): mixed { return $this->__inner->$name(...$arguments); }
    public function getInnerIterator(): mixed { return $this->__inner; }
    public function getSubIterator(mixed $level = null): mixed { return [...$this->__outer, $this->__inner][$level ?? $this->getDepth()] ?? null; }
    public function getDepth(): int { return count($this->__outer); }
    public function setMaxDepth(mixed $maxDepth = -1): void { $this->__most = $maxDepth; }
    public function getMaxDepth(): mixed { return $this->__most < 0 ? false : $this->__most; }
    public function callHasChildren(): mixed { return $this->__inner->hasChildren(); }
    public function callGetChildren(): mixed { return $this->__inner->getChildren(); }
    public function beginIteration(): void {}
    public function endIteration(): void {}
    public function beginChildren(): void {}
    public function endChildren(): void {}
    public function nextElement(): void {}
    public function key(): mixed { return $this->__inner->key(); }
    public function current(): mixed { return $this->__inner->current(); }

    public function valid(): bool {
        if ($this->__inner->valid()) return true;
        $this->endIteration();
        return false;
    }

    public function rewind(): void {
        [$this->__inner, $this->__outer, $this->__descends] = [$this->__outer[0] ?? $this->__inner, [], false];
        $this->__inner->rewind();
        $this->beginIteration();
        $this->__settle();
    }

    public function next(): void {
        $this->__descends ? $this->__descend() : $this->__inner->next();
        $this->__settle();
    }

    private function __descend(): void {
        $children = $this->callGetChildren();
        $this->__outer[] = $this->__inner;
        [$this->__inner, $this->__descends] = [$children, false];
        $children->rewind();
        $this->beginChildren();
    }

    // Goes on to the first entry that the mode gives.
    private function __settle(): void {
        while (true) {
            if (!$this->__inner->valid()) {
                if (!$this->__outer) return;
                $this->endChildren();
                $this->__inner = array_pop($this->__outer);
                if ($this->__mode === self::CHILD_FIRST) break;
                $this->__inner->next();
            } elseif (!$this->callHasChildren()) {
                break;
            } elseif ($this->__most >= 0 && count($this->__outer) >= $this->__most) {
                if ($this->__mode !== self::LEAVES_ONLY) break;
                $this->__inner->next();
            } elseif ($this->__descends = $this->__mode === self::SELF_FIRST) {
                break;
            } else {
                $this->__descend();
            }
        }
        $this->nextElement();
    }
}
