<?php
// request: name=Ada
// never: <h2>other</h2>
$lines = fopen('php://memory', 'w+');
fwrite($lines, "one\ntwo\n");
fprintf($lines, '%d', 3);
rewind($lines);
echo fgets($lines), ftell($lines), fread($lines, 2), stream_get_contents($lines), (int) feof($lines), fstat($lines)['size'];
echo gettype($lines), (int) is_resource($lines), (int) is_object($lines);
$body = fopen('php://temp', 'r+');
fwrite($body, '<h1>' . htmlspecialchars($_GET['name']) . '</h1>');
rewind($body);
while (!feof($body)) echo fread($body, 4096);
