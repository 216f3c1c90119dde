<?php
// request: p=home
// request: p=about
// never: <main><about></main><home>
require __DIR__ . '/vendor/autoload.php';
$class = 'App\\Page\\' . ($_GET['p'] === 'home' ? 'Home' : 'About');
echo layout((new $class)->show());
