<?php
// While a class waits for its supertypes, the autoloader calls a method that it and its relatives have.
// request: a=1
// never: <p>1 6 8</p><b>5</b><i>6</i><i>5</i>
spl_autoload_register(function ($class) {
    if (isset($_SESSION['log'])) $_SESSION['log']->describe();
    if (isset($_GET['early']) && $class == 'Base') new Left;
    require __DIR__ . "/$class.php";
});
class_exists('Right');
class_exists('Leaf');
$left = new Left;
echo $left->describe(), (new Right)->describe(), (new Right)->inherited(), (new Leaf)->inherited();
if (isset($_SESSION['log'])) echo $_SESSION['log']->describe();
