<?php
error_reporting(E_ALL);
set_error_handler(function ($level, $message) { echo "{", $message, "}"; });
function show(...$values) { echo json_encode($values), "\n"; }
function attempt($case) { try { $case(); } catch (Throwable $e) { echo $e::class, ': ', $e->getMessage(), "\n"; } }

class Bag implements ArrayAccess {
    function offsetExists($key): bool { echo 'exists '; return true; }
    function offsetGet($key): mixed { echo 'get '; return null; }
    function offsetSet($key, $value): void { echo 'set '; }
    function offsetUnset($key): void {}
    function __isset($name) { return $name === 'a'; }
    function __call($name, $arguments) { return $arguments; }
}
$bag = new Bag;
show(isset($bag[1]), empty($bag[1]), $bag[1] ?? 2, isset($bag->a), isset($bag->b), $bag->a ?? 3, $bag->any(1, name: 2));
$bag[1][2] = 3;

trait Hidden { protected function open() { return 'open'; } }
class Base {
    const ON = false;
    private const SECRET = 1;
    private $own = 1;
    protected $shared = 2;
    public static $count = 0;
    public int $number = 1;
    private function hidden() {}
    static function make() {}
    function on() { return static::ON; }
    function base() { return 'a method, and no constructor'; }
}
class Child extends Base {
    use Hidden { open as public; }
    const ON = true;
    function look() { return [get_object_vars($this), isset($this->own), is_callable([$this, 'hidden']), Base::on()]; }
    function on() { return @call_user_func('Base::on'); }
    function __toString() { return 'child'; }
}
$child = new Child;
show($child->look(), $child->open(), $child->on(), get_class_methods('Base'), get_class_vars('Base'), array_keys((array) $child));
show(is_callable('Base::make'), is_callable('Base::on'), is_callable([$child, 'hidden']), is_callable([1, 2]), is_callable('x', true));
show(defined('Base::ON'), defined('Base::OFF'), defined('Base::SECRET'), $child == 'child', 'a' < $child);
$child->extra = 1;
readonly class Fixed {}
attempt(function () { $fixed = new Fixed; $fixed->extra = 1; });
function call(callable $callback) {}
try { call('nothing'); } catch (TypeError $e) { echo strstr($e->getMessage(), ', called', true); }
enum Digit: string { case One = '1'; }
show(Digit::tryFrom('1.0'), Digit::tryFrom('1'));
attempt(fn() => Digit::from('2'));

$number = &$child->number;
$number = '5';
attempt(function () use (&$number) { $number = 'x'; });
$copy = clone $child;
$number++;
show($child->number, $copy->number);
function closure() { return function () {}; }
show(closure() === closure());

class Counter implements Iterator {
    private $at = 0;
    function current(): mixed { return $this->at; }
    function key(): mixed { echo 'key '; return 0; }
    function next(): void { $this->at++; }
    function rewind(): void {}
    function valid(): bool { return $this->at < 2; }
}
foreach (new Counter as $value) echo $value;

class Top { private static $secret = 1; private function pick() { return 'private'; } }
class Middle extends Top { function ask() { return $this->pick(); } }
class Bottom extends Middle { function pick() { return 'public'; } }
function noisy($key) { echo $key; return $key; }
$cache = [];
$cache[noisy('a')] ??= 1;
$cache[noisy('a')] ??= 2;
show((new Bottom)->ask(), isset(Top::$secret), isset(Top::$none), $cache);
class Asking { static function has() { return [defined('static::LATE'), defined('self::LATE')]; } }
class Answering extends Asking { const LATE = 1; }
show(Asking::has(), Answering::has());
