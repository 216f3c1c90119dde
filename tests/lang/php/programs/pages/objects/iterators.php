<?php
// request: a=1
// never: <2><1>
class It implements Iterator { private $i = 0; function __construct(private $a) {}
    function current(): mixed { return $this->a[$this->i]; } function key(): mixed { return $this->i; }
    function next(): void { $this->i++; } function rewind(): void { $this->i = 0; }
    function valid(): bool { return $this->i < count($this->a); } }
foreach (new It(['<1>', '<2>']) as $v) echo $v;
$s = new SplStack; $s->push('</a>'); $s->push('</b>'); while (!$s->isEmpty()) echo $s->pop();
$q = new SplQueue; $q->enqueue('<q>'); $q[] = '<lost>'; echo $q->dequeue();
$o = new ArrayObject(['x' => '<ao>']); echo $o['x'];
$st = new SplObjectStorage; $k = new stdClass; $st[$k] = '<st>'; echo $st[$k];
$p = (object)['a' => '<pa>', 'b' => '<pb>']; foreach ($p as $v) echo $v; echo get_object_vars($p)['a'];
echo json_encode(['h' => '<j>']), json_decode('{"a":"<jd>"}')->a;
