<dead>
