<?php
enum Suit: string { case Hearts = 'H'; }
class Node {
    public $next = null;
    protected $list = [1, 'a' => [true, 1.5]];
    private $text = "<b>\n";
    function __wakeup() { echo "woken\n"; }
}
class Packed {
    function __construct(public $one = null, public $cache = 'dropped') {}
    function __serialize() { return [$this->one]; }
    function __unserialize($data) { [$this->one] = $data; }
}
class Sleepy {
    public $kept = 1, $left = 2;
    function __sleep() { return ['kept']; }
}
$node = new Node;
$node->next = (object) ['suit' => Suit::Hearts, 5 => []];
print_r([$node, new Sleepy]);
var_export([$node]);
var_dump([Suit::Hearts, null]);
$node->next = $node;
print_r($node);
echo $text = serialize([$node, new Packed($node), new Sleepy, Suit::Hearts, 0.1]), "\n";
$read = unserialize($text);
var_dump($read[0] === $read[1]->one, $read[0]->next === $read[0], $read[3], $read[4], serialize($read) === $text);
