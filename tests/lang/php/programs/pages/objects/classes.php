<?php
// request: t=a
// request: t=b
// never: <box><circle></box><sq>
interface Shape { const TAG = '<shape>'; function draw(); }
abstract class Base implements Shape { protected static $count = 0;
  function __construct() { static::$count++; }
  static function make() { return new static; }
  function render() { return '<box>' . $this->draw() . '</box>'; }
  function extra() { return '<dead1>'; } }
class Circle extends Base { function draw() { return '<circle>'; } function extra() { return '<ci>'; } }
class Square extends Base { function draw() { return '<square>'; } function extra() { return '<sq>'; }
    function render() { return parent::render() . '<hr>'; } }
class Tri extends Base { function draw() { return '<dead2>'; } }
$s = $_GET['t'] === 'a' ? Circle::make() : Square::make();
echo $s->render(), $s->extra(), $s::TAG;
if ($s instanceof Tri) echo '<dead3>';
if (!$s instanceof Shape) echo '<dead4>';
$c = clone $s; if ($c === $s) echo '<dead5>';
echo (new class('<anon>') { function __construct(public readonly string $t) {} })->t;
