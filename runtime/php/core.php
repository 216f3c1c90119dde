<?php
// The classes that the language itself needs. The functions that they call in Pathwise are the
// interpreter's.

namespace Pathwise {
    trait Enumeration {
        public $name, $value;

        static function cases() { return \Pathwise\cases(static::class); }

        static function tryFrom($value) {
            foreach (static::cases() as $case) {
                if (is_string($case->value) ? $case->value === (string) $value : $case->value == $value) return $case;
            }
        }

        static function from($value) {
            return static::tryFrom($value) ?? throw new \ValueError(
                (is_int(static::cases()[0]->value ?? 0) ? $value : "\"$value\"") . ' is not a valid backing value for enum ' . static::class);
        }
    }

    trait Thrown {
        protected $message = '', $code = 0, $file, $line, $previous;
        private $trace = [];

        function __construct($message = null, $code = null, $previous = null) {
            if ($message !== null) $this->message = $message;
            if ($code !== null) $this->code = $code;
            $this->previous = $previous;
        }

        function getMessage() { return $this->message; }
        function getCode() { return $this->code; }
        function getPrevious() { return $this->previous; }
        function getFile() { return $this->file; }
        function getLine() { return $this->line; }
        function getTrace() { return (array) \Pathwise\detail(); }
        function getTraceAsString() { return (string) \Pathwise\detail(); }
        function __toString() { return \Pathwise\detail() . $this->message . \Pathwise\detail(); }
    }

    // Thrown into a generator that is dropped. No `catch` of the program names it.
    final class Unwinding {}

    // Where a loop in a suspended generator has got to. Traversing it again goes on from there.
    final class Cursor implements \Iterator {
        private $inner, $is_started = false;

        static function over($subject) {
            while ($subject instanceof \IteratorAggregate) $subject = $subject->getIterator();
            $cursor = new self();
            $cursor->inner = $subject instanceof \Iterator ? $subject : new \ArrayIterator($subject);
            return $cursor;
        }

        function rewind() {
            [$was_started, $this->is_started] = [$this->is_started, true];
            if ($was_started) $this->inner->next();
            elseif (!$this->inner instanceof \Generator) $this->inner->rewind();
        }

        function valid() { return $this->inner->valid(); }
        function key() { return $this->inner->key(); }
        function current() { return $this->inner->current(); }
        function next() { $this->inner->next(); }
        function result() { return $this->inner instanceof \Generator ? $this->inner->getReturn() : null; }
    }
}

namespace {
    class stdClass {}
    interface Traversable {}
    interface Iterator extends Traversable {}
    interface IteratorAggregate extends Traversable {}
    interface ArrayAccess {}
    interface Countable {}
    interface Stringable {}
    interface JsonSerializable {}
    interface Serializable {}
    interface UnitEnum {}
    interface BackedEnum extends UnitEnum {}

    interface Throwable {}
    class Exception implements Throwable { use Pathwise\Thrown; }
    class Error implements Throwable { use Pathwise\Thrown; }
    class ErrorException extends Exception {
        protected $severity;
        function __construct($message = null, $code = null, $severity = E_ERROR, $filename = null, $line = null, $previous = null) {
            parent::__construct($message, $code, $previous);
            [$this->severity, $this->file, $this->line] = [$severity, $filename ?? $this->file, $line ?? $this->line];
        }
        function getSeverity() { return $this->severity; }
    }
    class JsonException extends Exception {}
    class TypeError extends Error {}
    class ValueError extends Error {}
    class ParseError extends Error {}
    class ArithmeticError extends Error {}
    class DivisionByZeroError extends ArithmeticError {}
    class ArgumentCountError extends TypeError {}
    class UnhandledMatchError extends Error {}
    class LogicException extends Exception {}
    class BadFunctionCallException extends LogicException {}
    class BadMethodCallException extends BadFunctionCallException {}
    class DomainException extends LogicException {}
    class InvalidArgumentException extends LogicException {}
    class LengthException extends LogicException {}
    class OutOfRangeException extends LogicException {}
    class RuntimeException extends Exception {}
    class OutOfBoundsException extends RuntimeException {}
    class OverflowException extends RuntimeException {}
    class RangeException extends RuntimeException {}
    class UnderflowException extends RuntimeException {}
    class UnexpectedValueException extends RuntimeException {}

    final class Closure {
        static function bind($closure, $self, $scope = null) { return Pathwise\bind($closure, $self, $scope); }
        static function fromCallable($callback) { return Pathwise\wrap($callback); }
        function bindTo($self, $scope = null) { return Pathwise\bind($this, $self, $scope); }
        function call($self, ...$arguments) { return Pathwise\bind($this, $self, $self)(...$arguments); }
        function __invoke(...$arguments) { return $this(...$arguments); }
    }

    // Its point is 0 before it starts, -1 once it has ended, and otherwise the yield that it waits at.
    final class Generator implements Iterator {
        private $point = 0, $next_key = 0, $key, $value, $result, $has_moved = false;

        function __start() { if ($this->point === 0) Pathwise\resume($this, null, false); }

        function rewind() {
            if (Pathwise\has_one_path() && $this->has_moved) {
                throw new Exception($this->point === -1 ? 'Cannot traverse an already closed generator' : 'Cannot rewind a generator that was already run');
            }
            $this->__start();
        }

        function valid() { $this->__start(); return $this->point !== -1; }
        function key() { return $this->valid() ? $this->key : null; }
        function current() { return $this->valid() ? $this->value : null; }
        function next() { $this->__advance(null); }

        function __advance($sent) {
            if (!$this->valid()) return;
            if (Pathwise\has_one_path()) $this->has_moved = true;
            Pathwise\resume($this, $sent, false);
        }

        function getReturn() {
            if (Pathwise\has_one_path() && $this->valid()) throw new Exception("Cannot get return value of a generator that hasn't returned");
            return $this->result;
        }

        // Only one with a `finally` awaits this.
        function __destruct() {
            try {
                if ($this->point > 0) Pathwise\resume($this, new Pathwise\Unwinding(), true);
            } catch (Pathwise\Unwinding) {}
        }

        function send($value) {
            $this->__advance($value);
            return $this->current();
        }

        function throw($exception) {
            if (!$this->valid()) throw $exception;
            Pathwise\resume($this, $exception, true);
            return $this->current();
        }
    }

    function iterator_to_array($iterator, $preserve_keys = true) {
        $all = [];
        foreach ($iterator as $key => $value) {
            if ($preserve_keys) $all[$key] = $value;
            else $all[] = $value;
        }
        return $all;
    }
}
