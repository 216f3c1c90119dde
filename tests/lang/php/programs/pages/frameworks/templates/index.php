<?php
// A template is translated to PHP with a random name in it, written under another, renamed and included.
// request: name=Ada
// never: <p>something else</p>
function render($template, $vars) {
    $name = 'show_' . uniqid();
    $body = preg_replace('/\{\{ (\w+) \}\}/', chr(60) . '?= $vars["$1"] ?' . chr(62), file_get_contents($template));
    $temporary = tempnam(sys_get_temp_dir(), 'page');
    file_put_contents($temporary, chr(60) . "?php function $name(\$vars) { ?" . chr(62) . $body . chr(60) . "?php } return '$name';");
    $stored = "$temporary.php";
    rename($temporary, $stored);
    $show = include $stored;
    unlink($stored);
    $show($vars);
}
render(__DIR__ . '/card.tpl', ['name' => $_GET['name']]);
