<?php
// The containers of the Standard PHP Library that applications lean on.

interface OuterIterator extends Iterator {}
interface RecursiveIterator extends Iterator {}
interface SeekableIterator extends Iterator {}
interface SplObserver {}
interface SplSubject {}

abstract class __Storage implements ArrayAccess, Countable {
    protected $__items = [];

    public function offsetExists($key) { return isset($this->__items[$key]); }
    public function offsetGet($key) { return $this->__items[$key] ?? null; }
    public function offsetUnset($key) { unset($this->__items[$key]); }
    public function count() { return count($this->__items); }

    public function offsetSet($key, $value) {
        if ($key === null) $this->__items[] = $value;
        else $this->__items[$key] = $value;
    }
}

abstract class __ArrayStorage extends __Storage {
    const STD_PROP_LIST = 1, ARRAY_AS_PROPS = 2;
    protected $__flags = 0;

    public function __construct($array = [], $flags = 0) {
        $this->__items = $array instanceof __Storage ? $array->__items : (array) $array;
        $this->__flags = $flags;
    }

    public function getFlags() { return $this->__flags; }
    public function setFlags($flags) { $this->__flags = $flags; }
    public function append($value) { $this->offsetSet(null, $value); }
    public function getArrayCopy() { return $this->__items; }
    public function asort($flags = 0) { return asort($this->__items, $flags); }
    public function ksort($flags = 0) { return ksort($this->__items, $flags); }
    public function uasort($callback) { return uasort($this->__items, $callback); }
    public function uksort($callback) { return uksort($this->__items, $callback); }
    public function natsort(): bool { return natsort($this->__items); }
    public function natcasesort(): bool { return natcasesort($this->__items); }
    public function __get($name) { return $this->__flags & 2 ? $this->offsetGet($name) : null; }
    public function __isset($name) { return $this->__flags & 2 && $this->offsetExists($name); }

    public function __set($name, $value) {
        if ($this->__flags & 2) $this->offsetSet($name, $value);
        else $this->$name = $value;
    }
}

class ArrayIterator extends __ArrayStorage implements SeekableIterator {
    public function rewind() { reset($this->__items); }
    public function valid() { return key($this->__items) !== null; }
    public function key() { return key($this->__items); }
    public function current() { return key($this->__items) === null ? null : current($this->__items); }
    public function next() { next($this->__items); }

    public function seek($offset) {
        for ($this->rewind(); $offset > 0; $offset--) $this->next();
    }
}

class ArrayObject extends __ArrayStorage implements IteratorAggregate {
    protected $__iterator_class = 'ArrayIterator';

    public function __construct(mixed $array = [], mixed $flags = 0, mixed $iteratorClass = 'ArrayIterator') {
        parent::__construct($array, $flags);
        $this->__iterator_class = $iteratorClass;
    }

    public function getIterator(): mixed { return new $this->__iterator_class($this->__items); }
    public function getIteratorClass(): mixed { return $this->__iterator_class; }
    public function setIteratorClass(mixed $iteratorClass): void { $this->__iterator_class = $iteratorClass; }

    public function exchangeArray($array) {
        [$old, $this->__items] = [$this->__items, (array) $array];
        return $old;
    }
}

class SplFixedArray extends __Storage implements IteratorAggregate, JsonSerializable {
    public function jsonSerialize(): mixed { return $this->__items; }
    public function __construct($size = 0) { $this->__items = array_fill(0, $size, null); }
    public function getSize() { return count($this->__items); }
    public function setSize($size) { $this->__items = array_pad(array_slice($this->__items, 0, $size), $size, null); }
    public function toArray() { return $this->__items; }
    public function getIterator() { return new ArrayIterator($this->__items); }

    public static function fromArray($array) {
        $fixed = new SplFixedArray();
        $fixed->__items = array_values($array);
        return $fixed;
    }
}

class SplDoublyLinkedList extends __Storage implements Iterator {
    const IT_MODE_FIFO = 0, IT_MODE_KEEP = 0, IT_MODE_DELETE = 1, IT_MODE_LIFO = 2;
    protected $__mode = 0, $__at = 0;

    public function push($value) { $this->__items[] = $value; }
    public function pop() { return array_pop($this->__items); }
    public function shift() { return array_shift($this->__items); }
    public function unshift($value) { array_unshift($this->__items, $value); }
    public function top() { return end($this->__items); }
    public function bottom() { return reset($this->__items); }
    public function isEmpty() { return !$this->__items; }
    public function toArray() { return $this->__items; }
    public function setIteratorMode($mode) { $this->__mode = $mode; }
    public function getIteratorMode(): int { return $this->__mode | ($this instanceof SplQueue || $this instanceof SplStack ? 4 : 0); }
    public function add(mixed $index, mixed $value): void { array_splice($this->__items, $index, 0, [$value]); }
    public function prev(): void { $this->__at += $this->__mode & 2 ? 1 : -1; }
    public function rewind() { $this->__at = $this->__mode & 2 ? count($this->__items) - 1 : 0; }
    public function valid() { return array_key_exists($this->__at, $this->__items); }
    public function key() { return $this->__at; }
    public function current() { return $this->__items[$this->__at] ?? null; }

    public function next() {
        if ($this->__mode & 1) array_splice($this->__items, $this->__at, 1);
        $this->__at += $this->__mode & 2 ? -1 : 1 - ($this->__mode & 1);
    }
}

class SplQueue extends SplDoublyLinkedList {
    public function enqueue($value) { $this->push($value); }
    public function dequeue() { return $this->shift(); }
}

class SplStack extends SplDoublyLinkedList {
    protected $__mode = 2;
}

class SplObjectStorage extends __Storage implements Iterator {
    protected $__objects = [], $__at = 0;

    public function attach($object, $info = null) {
        $this->__objects[spl_object_id($object)] = $object;
        $this->__items[spl_object_id($object)] = $info;
    }

    public function detach($object) {
        unset($this->__objects[spl_object_id($object)], $this->__items[spl_object_id($object)]);
    }

    public function contains($object) { return isset($this->__objects[spl_object_id($object)]); }
    public function offsetExists($object) { return $this->contains($object); }
    public function offsetGet($object) { return $this->__items[spl_object_id($object)]; }
    public function offsetSet($object, $info = null) { $this->attach($object, $info); }
    public function offsetUnset($object) { $this->detach($object); }
    public function getHash(mixed $object): string { return spl_object_hash($object); }
    public function setInfo(mixed $info): void { $this->__items[key($this->__objects)] = $info; }

    public function addAll(mixed $storage): int {
        foreach ($storage->__objects as $id => $object) $this->attach($object, $storage->__items[$id]);
        return count($this->__items);
    }

    public function removeAll(mixed $storage): int {
        foreach ($storage->__objects as $object) $this->detach($object);
        return count($this->__items);
    }

    public function removeAllExcept(mixed $storage): int {
        foreach ($this->__objects as $object) if (!$storage->contains($object)) $this->detach($object);
        return count($this->__items);
    }

    public function getInfo() { return $this->__items[key($this->__objects)] ?? null; }
    public function rewind() { reset($this->__objects); $this->__at = 0; }
    public function valid() { return key($this->__objects) !== null; }
    public function key() { return $this->__at; }
    public function current() { return current($this->__objects); }
    public function next() { next($this->__objects); $this->__at++; }
}

// The items are kept in order, the one to extract first.
abstract class __Ordered implements Iterator, Countable {
    protected $__items = [];

    abstract protected function __precedes(mixed $one, mixed $other): bool;

    protected function __insert(mixed $item): bool {
        for ($at = count($this->__items); $at > 0 && $this->__precedes($item, $this->__items[$at - 1]);) $at--;
        array_splice($this->__items, $at, 0, [$item]);
        return true;
    }

    public function count(): int { return count($this->__items); }
    public function isEmpty(): bool { return !$this->__items; }
    public function isCorrupted(): bool { return false; }
    public function recoverFromCorruption(): bool { return true; }
    public function rewind(): void {}
    public function valid(): bool { return (bool) $this->__items; }
    public function key(): int { return count($this->__items) - 1; }
    public function current(): mixed { return $this->__items ? $this->top() : null; }
    public function next(): void { array_shift($this->__items); }

    public function extract(): mixed {
        if (!$this->__items) throw new RuntimeException("Can't extract from an empty heap");
        $top = $this->top();
        array_shift($this->__items);
        return $top;
    }
}

abstract class SplHeap extends __Ordered {
    protected function __precedes(mixed $one, mixed $other): bool { return $this->compare($one, $other) > 0; }
    public function insert(mixed $value): bool { return $this->__insert($value); }
    public function top(): mixed { return $this->__items ? $this->__items[0] : throw new RuntimeException("Can't peek at an empty heap"); }
}

class SplMinHeap extends SplHeap {
    protected function compare(mixed $value1, mixed $value2): int { return $value2 <=> $value1; }
}

class SplMaxHeap extends SplHeap {
    protected function compare(mixed $value1, mixed $value2): int { return $value1 <=> $value2; }
}

class SplPriorityQueue extends __Ordered {
    const EXTR_DATA = 1, EXTR_PRIORITY = 2, EXTR_BOTH = 3;

    protected $__flags = 1;

    protected function __precedes(mixed $one, mixed $other): bool { return $this->compare($one['priority'], $other['priority']) > 0; }
    public function compare(mixed $priority1, mixed $priority2): int { return $priority1 <=> $priority2; }
    public function insert(mixed $value, mixed $priority): bool { return $this->__insert(['data' => $value, 'priority' => $priority]); }
    public function setExtractFlags(mixed $flags): mixed { return $this->__flags = $flags; }
    public function getExtractFlags(): mixed { return $this->__flags; }

    public function top(): mixed {
        if (!$this->__items) throw new RuntimeException("Can't peek at an empty heap");
        return $this->__flags === 3 ? $this->__items[0] : $this->__items[0][$this->__flags === 1 ? 'data' : 'priority'];
    }
}

// These two hold their objects for good, as a request mostly does.
final class WeakMap extends SplObjectStorage {
    public function key(): mixed { return parent::current(); }
    public function current(): mixed { return $this->getInfo(); }
    public function offsetExists(mixed $object): bool { return isset($this->__items[spl_object_id($object)]); }
}

final class WeakReference {
    private function __construct(private mixed $object) {}
    public static function create(mixed $object): mixed { return new WeakReference($object); }
    public function get(): mixed { return $this->object; }
}
