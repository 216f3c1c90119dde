<?php
// Calls are skipped once a page has cost enough, and what later code needs must survive that.
// request: a=1
// request: stop=1
// request: rows[]=a&rows[]=b&tab=two&old=draft&new=live

// A recursion that branches, through a new object each time, uses up the page's leeway.
class Input {
    function __construct(public $value) {}
    function clean() {
        if (!is_array($this->value)) return $this->value;
        $all = [];
        foreach ($this->value as $key => $value) {
            $all[(new Input($key))->clean()] = (new Input($value))->clean();
            $all[] = (new Input($value))->clean();
        }
        return $all;
    }
}
(new Input($_GET))->clean();
(new Input($_COOKIE))->clean();
(new Input($_POST))->clean();

function toil() {
    $sum = 0;
    for ($i = 0; $i < 4000; $i++) $sum += $i;
    $GLOBALS['toils'][] = $sum;
}
for ($i = 0; $i < 40; $i++) toil();
for ($i = 0; $i < 40; $i++) toil();

// What is made on first use, on a path that exits, is there afterwards.
class Menu { function show() { echo '<nav>'; } }
function menu() {
    global $menu;
    for ($i = 0; $i < 3000; $i++);
    return $menu ??= new Menu;
}
if (isset($_GET['stop'])) { menu(); menu(); die('<stop>'); }
menu();
$menu->show();

// A function that has only been seen to exit may still return.
function guard() {
    for ($i = 0; $i < 3000; $i++);
    if (!isset($_GET['deny'])) return;
    die('<denied>');
}
if (isset($_GET['deny'])) guard();
guard();
echo '<allowed>';

// The round of a loop that stands for all may skip a call that earlier rounds ran.
function row($text) {
    for ($i = 0; $i < 3000; $i++);
    echo '<tr>';
    return '<td>';
}
$count = 0;
foreach ($_GET['rows'] ?? [] as $text) { echo row($text); $count++; }

// A method that prints what has been stored since its last run is run again.
class Help {
    public $tabs = [];
    function render() {
        for ($i = 0; $i < 3000; $i++);
        foreach ($this->tabs as $tab) echo $tab;
    }
}
$help = new Help;
$help->render();
$help->tabs[] = '<help>';
$help->render();
