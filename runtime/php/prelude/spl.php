<?php
// The containers and iterators of the Standard PHP Library that applications lean on.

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
    public function getIterator() { return new ArrayIterator($this->__items); }

    public function exchangeArray($array) {
        [$old, $this->__items] = [$this->__items, (array) $array];
        return $old;
    }
}

class SplFixedArray extends __Storage implements IteratorAggregate {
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
    public function getInfo() { return $this->__items[key($this->__objects)] ?? null; }
    public function rewind() { reset($this->__objects); $this->__at = 0; }
    public function valid() { return key($this->__objects) !== null; }
    public function key() { return $this->__at; }
    public function current() { return current($this->__objects); }
    public function next() { next($this->__objects); $this->__at++; }
}

class IteratorIterator implements OuterIterator {
    protected $__inner;

    public function __construct($iterator) {
        $this->__inner = $iterator instanceof IteratorAggregate ? $iterator->getIterator() : $iterator;
    }

    public function getInnerIterator() { return $this->__inner; }
    public function rewind() { $this->__inner->rewind(); }
    public function valid() { return $this->__inner->valid(); }
    public function key() { return $this->__inner->key(); }
    public function current() { return $this->__inner->current(); }
    public function next() { $this->__inner->next(); }
}

abstract class FilterIterator extends IteratorIterator {
    public function rewind() { $this->__inner->rewind(); $this->__skip(); }
    public function next() { $this->__inner->next(); $this->__skip(); }

    private function __skip() {
        while ($this->__inner->valid() && !$this->accept()) $this->__inner->next();
    }
}

class CallbackFilterIterator extends FilterIterator {
    protected $__callback;

    public function __construct($iterator, $callback) {
        parent::__construct($iterator);
        $this->__callback = $callback;
    }

    public function accept() { return ($this->__callback)($this->current(), $this->key(), $this->__inner); }
}

class RecursiveArrayIterator extends ArrayIterator implements RecursiveIterator {
    public function hasChildren() { return is_array($this->current()) || is_object($this->current()); }
    public function getChildren() { return new static($this->current()); }
}
