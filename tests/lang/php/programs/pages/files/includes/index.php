<?php
// request: p=a
// request: p=b
// request: p=zz
// never: <h><A><B><f>
define('ROOT', dirname(__FILE__));
$cfg = require ROOT . '/conf.php';
function view($name, array $vars = []) { extract($vars); ob_start(); include ROOT . "/views/$name.phtml";
    return ob_get_clean(); }
require_once 'head.inc'; require_once './head.inc';
$p = in_array($_GET['p'], ['a', 'b'], true) ? $_GET['p'] : 'none';
echo view($p, ['x' => $cfg['x']]);
if (file_exists(ROOT . '/missing.php')) echo '<dead>';
foreach (glob(__DIR__ . '/plugins/*.php') as $f) include $f;
echo '<f>';
