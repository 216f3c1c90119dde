<?php
// request: n=Al
// never: <h1>Al</h2>
$t = file_get_contents(__DIR__ . '/t.html');
echo str_replace(['{x}', '{n}'], ['<lost>', '<b>' . htmlspecialchars($_GET['n']) . '</b>'], $t);
readfile(__DIR__ . '/t.html');
eval('echo "ev";');
