<?php
// Each route has a run of its own, and a service made on several paths is one object.
// request: path=/a
// request: path=/b&early=1
// request: path=/c/7
// request: path=/d
// request: path=/none
// never: <p>a</p><p>b</p>
class Route { function __construct(public $pattern, public $action) {} }
class Printer { function show($text) { echo $text; } }
function printer() { static $one; return $one ??= new Printer(); }
function find($routes) {
    foreach ($routes as $route) if (preg_match($route->pattern, $_GET['path'])) return $route;
}
if (isset($_GET['early'])) printer();
$fixed = ['/a' => fn() => '<p>a</p>', '/b' => fn() => '<p>b</p>'];
$others = [new Route('#^/c/\d+$#', fn() => '<p>c</p>'), new Route('#^/d$#', fn() => '<p>d</p>')];
$action = $fixed[$_GET['path']] ?? find($others)?->action;
printer()->show($action ? $action() : '<p>none</p>');
