<?php
// request: a=1
// never: <get>
class M implements ArrayAccess, IteratorAggregate, Countable { private $d = [];
  function __get($n) { return $this->d[$n] ?? '<get>'; } function __set($n, $v) { $this->d[$n] = "<set>$v"; }
  function __isset($n) { return isset($this->d[$n]); } function __unset($n) { unset($this->d[$n]); }
  function __call($n, $a) { return "<$n>" . $a[0]; }
  static function __callStatic($n, $a) { return '<static>'; }
  function __toString() { return '<str>'; } function __clone() { echo '<clone>'; }
  function __debugInfo() { return ['<dead1>']; }
  function offsetGet($k): mixed { return '<og>'; } function offsetSet($k, $v): void { echo '<os>'; }
  function offsetExists($k): bool { return false; } function offsetUnset($k): void { echo '<dead2>'; }
  function getIterator(): Iterator { return new ArrayIterator(['<i1>', '<i2>']); }
  function count(): int { return 2; } }
$m = new M; echo $m->x; $m->x = 1; echo $m->x; if (!isset($m->x)) echo '<dead3>'; unset($m->x);
if (isset($m->x)) echo '<dead4>';
echo $m->em('t'), M::foo(), "$m", $m[1]; $m[2] = 1; if (isset($m[3])) echo '<dead5>';
foreach ($m as $v) echo $v; if (count($m) !== 2) echo '<dead6>'; $n = clone $m;
echo sprintf('%s', $m), implode(',', [$m]), strtoupper($m);
