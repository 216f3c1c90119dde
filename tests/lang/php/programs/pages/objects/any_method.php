<?php
// request: a=view
// request: a=edit
// request: a=x
// never: <cv><ce>
class C { function view() { return '<cv>'; } function edit() { return '<ce>'; } }
$c = new C; $a = $_GET['a'];
echo method_exists($c, $a) ? $c->$a() : '<404>';
