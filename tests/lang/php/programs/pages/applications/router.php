<?php
// request: a=list
// request: a=show
// request: a=zz
// never: <list><show>
class Ctl { function listAction() { echo '<list>'; } function showAction() { echo '<show>'; }
    function helper() { echo '<dead>'; } }
$c = new Ctl; $m = $_GET['a'] . 'Action';
if (method_exists($c, $m)) $c->$m(); else echo '<404>';
function page_list() { echo '<pl>'; } function page_show() { echo '<ps>'; }
function other() { echo '<dead2>'; }
$f = 'page_' . $_GET['a']; if (function_exists($f)) $f();
