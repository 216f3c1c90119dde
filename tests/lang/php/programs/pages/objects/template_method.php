<?php
// request: f=csv&rows=2
// request: f=html&rows=0
// never: <table><line></table>
interface Format { function open(): string; function row(int $i): string; function close(): string; }
final class Html implements Format { function open(): string { return '<table>'; }
    function row(int $i): string { return "<tr><td>$i</td></tr>"; }
    function close(): string { return '</table>'; } }
final class Csv implements Format { function open(): string { return '<pre>'; }
    function row(int $i): string { return '<line>'; } function close(): string { return '</pre>'; } }
$class = ['csv' => Csv::class, 'html' => Html::class][$_GET['f']] ?? Html::class;
$f = new $class; echo $f->open();
foreach (range(1, (int)$_GET['rows']) as $i) echo $f->row($i);
echo $f->close();
