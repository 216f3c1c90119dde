<?php
use phpseclib3\Math\BigInteger;

spl_autoload_register(function ($class) { require strtr($class, '\\', '/') . '.php'; });
BigInteger::setEngine('PHP64', ['DefaultEngine']);
$a = new BigInteger('123456789012345678901234567890');
$b = new BigInteger('18364758544493064720');
echo '<p>', $a->multiply($b), ' ', $a->divide($b)[1], ' ', $a->modPow(new BigInteger(65537), $b->add(new BigInteger(1)));
echo ' ', $a->gcd($b), ' ', $a->bitwise_leftShift(70)->toBits();
