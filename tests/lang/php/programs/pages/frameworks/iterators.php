<?php
// request: x=1
// never: nothing
foreach ([0, 1, 2] as $mode) {
    $all = new RecursiveIteratorIterator(new RecursiveArrayIterator(['a' => ['b' => 1, 'c' => ['d' => 2]], 'e' => 3]), $mode);
    foreach ($all as $key => $value) echo $key, $all->getDepth();
}
$both = new AppendIterator();
$both->append(new LimitIterator(new ArrayIterator([1, 2, 3, 4]), 1, 2));
$both->append(new RegexIterator(new ArrayIterator(['ab', 'cd']), '/c/'));
foreach ($ahead = new CachingIterator($both) as $value) echo $value, $ahead->hasNext() ? ',' : '.';
$queue = new SplPriorityQueue();
foreach (['low' => 1, 'high' => 9, 'middle' => 5] as $name => $priority) $queue->insert($name, $priority);
foreach ($queue as $name) echo $name;
$files = new RecursiveIteratorIterator(new RecursiveDirectoryIterator(__DIR__ . '/templates', FilesystemIterator::SKIP_DOTS));
foreach ($files as $file) if ($file->getExtension() === 'tpl' && $file->getBasename('.tpl') === 'card') echo $files->getSubPathname();
preg_match('#^(?:/a(*:first)|/b(*MARK:second))$#', '/b', $groups);
echo $groups['MARK'], addcslashes("a\"\t\0", "\"\t\0");
