<?php
// request: n=Al&v=1
// request: n=Bo
// never: <html><title>T</title><body></body></html>
class View { private $blocks = []; private $stack = []; private $layout;
 function start($n) { $this->stack[] = $n; ob_start(); }
 function stop() { $this->blocks[array_pop($this->stack)] = ob_get_clean(); }
 function block($n, $d = '') { return $this->blocks[$n] ?? $d; }
 function render($f, $vars) { extract($vars); ob_start(); require __DIR__ . "/$f.php"; $o = ob_get_clean();
 if ($l = $this->layout) { $this->layout = null; return $this->render($l, ['content' => $o]); } return $o; } }
echo (new View)->render('page', ['name' => $_GET['n']]);
