<?php
// request: a=1
// never: <b>
class Svc { function __construct(public Dep $d) {}
    function run($x = '<def>') { return '<run>' . $x . $this->d->v(); } }
    class Dep { function v() { return '<dep>'; } }
$r = new ReflectionClass('Svc'); $s = $r->newInstanceArgs([new Dep]);
echo (new ReflectionMethod($s, 'run'))->invoke($s), $r->getShortName();
