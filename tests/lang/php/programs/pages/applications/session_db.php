<?php
// request: a=1
// never: <in><out>
if (!empty($_SESSION['user'])) echo '<in>'; else echo '<out>';
if (isset($_COOKIE['c']) && $_COOKIE['c'] === '1') echo '<c>';
if (($_SERVER['REQUEST_METHOD'] ?? 'GET') === 'POST') echo '<post>';
if (getenv('X')) echo '<env>'; if (rand(0, 1) > 5) echo '';
if (PHP_VERSION_ID >= 80000) echo '<new>';
