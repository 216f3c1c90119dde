<?php
// request: i[]=a&i[]=&i[]=b
// never: <ol><li>a</ol>
function filter(iterable $it, callable $f) { foreach ($it as $k => $v) if ($f($v)) yield $k => $v; }
function map(iterable $it, callable $f) { foreach ($it as $v) yield $f($v); }
function wrapped(iterable $it) { try { yield '<ol>'; yield from $it; yield '</ol>'; }
    finally { echo '<done>'; } }
class Rows implements IteratorAggregate { function getIterator(): Generator { yield from $_GET['i']; } }
foreach (wrapped(map(filter(new Rows, fn($v) => $v !== ''), fn($v) => '<li>' . htmlspecialchars($v) . '</li>')) as $h) echo $h;
function two() { yield '<1>'; yield '<2>'; } echo implode([...two()]); printf('%s%s', ...two());
