<?xml version="1.0"?>
<Data cs="ff2d1700">
  <array id="optionals">
    <null/>
    <u_int16>1</u_int16>
    <u_int16>2</u_int16>
    <null/>
    <u_int16>4</u_int16>
    <u_int16>5</u_int16>
    <null/>
    <u_int16>7</u_int16>
    <u_int16>8</u_int16>
    <null/>
    <u_int16>10</u_int16>
    <u_int16>11</u_int16>
    <null/>
    <u_int16>13</u_int16>
    <u_int16>14</u_int16>
    <null/>
    <u_int16>16</u_int16>
    <u_int16>17</u_int16>
    <null/>
    <u_int16>19</u_int16>
    <u_int16>20</u_int16>
    <null/>
    <u_int16>22</u_int16>
    <u_int16>23</u_int16>
    <null/>
    <u_int16>25</u_int16>
    <u_int16>26</u_int16>
    <null/>
    <u_int16>28</u_int16>
    <u_int16>29</u_int16>
    <null/>
    <u_int16>31</u_int16>
    <u_int16>32</u_int16>
    <null/>
    <u_int16>34</u_int16>
    <u_int16>35</u_int16>
    <null/>
    <u_int16>37</u_int16>
    <u_int16>38</u_int16>
    <null/>
    <u_int16>40</u_int16>
    <u_int16>41</u_int16>
    <null/>
    <u_int16>43</u_int16>
    <u_int16>44</u_int16>
    <null/>
    <u_int16>46</u_int16>
    <u_int16>47</u_int16>
    <null/>
    <u_int16>49</u_int16>
    <u_int16>50</u_int16>
    <null/>
    <u_int16>52</u_int16>
    <u_int16>53</u_int16>
    <null/>
    <u_int16>55</u_int16>
    <u_int16>56</u_int16>
    <null/>
    <u_int16>58</u_int16>
    <u_int16>59</u_int16>
    <null/>
    <u_int16>61</u_int16>
    <u_int16>62</u_int16>
    <null/>
    <u_int16>64</u_int16>
    <u_int16>65</u_int16>
    <null/>
    <u_int16>67</u_int16>
    <u_int16>68</u_int16>
    <null/>
    <u_int16>70</u_int16>
    <u_int16>71</u_int16>
    <null/>
    <u_int16>73</u_int16>
    <u_int16>74</u_int16>
    <null/>
    <u_int16>76</u_int16>
    <u_int16>77</u_int16>
    <null/>
    <u_int16>79</u_int16>
    <u_int16>80</u_int16>
    <null/>
    <u_int16>82</u_int16>
    <u_int16>83</u_int16>
    <null/>
    <u_int16>85</u_int16>
    <u_int16>86</u_int16>
    <null/>
    <u_int16>88</u_int16>
    <u_int16>89</u_int16>
    <null/>
    <u_int16>91</u_int16>
    <u_int16>92</u_int16>
    <null/>
    <u_int16>94</u_int16>
    <u_int16>95</u_int16>
    <null/>
    <u_int16>97</u_int16>
    <u_int16>98</u_int16>
    <null/>
  </array>
  <array id="variants">
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 1</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">2</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-3</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-4</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 6</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">7</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-8</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-9</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 4</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">12</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">angry</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-13</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-14</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 2</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">17</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-18</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-19</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 0</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">22</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-23</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-24</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 5</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">27</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">angry</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-28</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-29</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 3</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">32</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-33</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-34</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 1</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">37</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-38</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-39</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 6</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">42</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">angry</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-43</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-44</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 4</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">47</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-48</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-49</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 2</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">52</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-53</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-54</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 0</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">57</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">angry</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-58</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-59</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 5</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">62</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-63</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-64</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 3</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">67</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-68</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-69</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 1</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">72</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">angry</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-73</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-74</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 6</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">77</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-78</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-79</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 4</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">82</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-83</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-84</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 2</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">87</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">angry</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-88</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-89</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 0</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">92</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-93</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-94</s_int32>
    </list>
    <list>
      <string id="$type">null</string>
      <null id="$value"/>
    </list>
    <list>
      <string id="$type">string</string>
      <string id="$value">word 5</string>
    </list>
    <list>
      <string id="$type">Item</string>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">97</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <string id="mood">calm</string>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-98</s_int32>
    </list>
    <list>
      <string id="$type">s_int32</string>
      <s_int32 id="$value">-99</s_int32>
    </list>
  </array>
  <array id="enums">
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
    <string>calm</string>
    <string>calm</string>
    <string>angry</string>
  </array>
  <array id="owned">
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">0</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">2</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">4</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">6</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">8</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">10</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">12</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">14</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">16</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">18</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">20</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">22</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">24</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">26</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">28</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">30</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">32</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">34</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">36</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">38</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">40</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">42</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">44</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">46</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">48</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">50</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">52</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">54</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">56</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">58</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">60</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">62</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">64</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">66</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">68</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">70</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">72</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">74</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">76</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">78</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">80</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">82</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">84</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">86</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">88</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">90</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">92</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">94</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">96</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">98</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <null/>
  </array>
  <array id="shapes">
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">2</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">3</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">6</s_int16>
      <string id="mood">angry</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">7</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">10</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">11</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">14</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">15</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">18</s_int16>
      <string id="mood">angry</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">19</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">22</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">23</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">26</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">27</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">30</s_int16>
      <string id="mood">angry</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">31</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">34</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">35</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">38</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">39</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">42</s_int16>
      <string id="mood">angry</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">43</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">46</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">47</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">50</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">51</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">54</s_int16>
      <string id="mood">angry</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">55</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">58</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">59</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">62</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">63</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">66</s_int16>
      <string id="mood">angry</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">67</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">70</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">71</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">74</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">75</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">78</s_int16>
      <string id="mood">angry</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">79</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">82</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">83</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">86</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">87</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">90</s_int16>
      <string id="mood">angry</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">91</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">94</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">95</s_int16>
      <null id="mood"/>
    </list>
    <null/>
    <list>
      <string id="$type">circle</string>
      <float id="radius">1.5</float>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">98</s_int16>
      <string id="mood">calm</string>
    </list>
    <list>
      <string id="$type">square</string>
      <s_int16 id="side">99</s_int16>
      <null id="mood"/>
    </list>
  </array>
  <array id="shared">
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">2</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">4</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">2</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">5</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">6</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">7</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">8</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">4</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">9</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">2</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">10</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">5</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">11</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">12</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">6</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">13</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">14</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">7</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">15</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">16</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">8</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">17</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">4</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">18</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">9</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">19</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">2</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">20</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">10</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">21</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">5</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">22</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">11</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">23</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">24</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">12</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">25</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">6</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">26</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">13</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">27</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">28</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">14</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">29</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">7</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">30</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">15</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">31</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">32</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">16</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">33</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">8</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">34</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">17</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">35</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">4</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">36</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">18</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">37</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">9</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">38</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">19</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">39</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">2</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">40</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">20</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">41</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">10</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">42</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">21</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">43</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">5</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">44</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">22</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">45</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">11</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">46</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">23</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">47</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">48</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">24</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">49</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">12</u_int32>
    </list>
  </array>
  <array id="weak">
    <null/>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">2</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">2</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">4</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">4</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">4</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">2</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">2</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">5</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">5</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">5</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">6</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">6</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">6</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">7</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">7</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">8</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">8</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">4</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">4</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">4</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">9</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">9</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">2</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">2</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">2</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">10</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">10</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">10</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">5</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">5</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">11</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">11</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">11</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">1</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">12</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">12</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">12</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">6</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">6</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">13</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">13</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">13</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">3</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">14</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">14</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">7</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">7</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">7</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">15</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">15</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">0</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">16</u_int32>
    </list>
    <list>
      <u_int32 id="$ref">16</u_int32>
    </list>
    <null/>
    <list>
      <u_int32 id="$ref">8</u_int32>
    </list>
  </array>
  <array id="rows">
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <null id="shape"/>
      <null id="item"/>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 1</string>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">2</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">2</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-3</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">3</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-4</s_int32>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 6</string>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">6</s_int16>
        <string id="mood">angry</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">7</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">7</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-8</s_int32>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-9</s_int32>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <null id="item"/>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">10</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 4</string>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">11</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">12</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">angry</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-13</s_int32>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-14</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">14</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">15</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 2</string>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">17</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-18</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">18</s_int16>
        <string id="mood">angry</string>
      </list>
      <null id="item"/>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-19</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">19</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 0</string>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">22</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">22</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-23</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">23</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-24</s_int32>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 5</string>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">26</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">27</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">angry</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">27</s_int16>
        <null id="mood"/>
      </list>
      <null id="item"/>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-28</s_int32>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-29</s_int32>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">30</s_int16>
        <string id="mood">angry</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">3</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 3</string>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">31</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">3</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">32</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">3</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-33</s_int32>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">3</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-34</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">34</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">3</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">35</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 1</string>
      </list>
      <null id="shape"/>
      <null id="item"/>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">37</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-38</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">38</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-39</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">39</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">4</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 6</string>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">4</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">42</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">angry</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">42</s_int16>
        <string id="mood">angry</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">4</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-43</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">43</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">4</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-44</s_int32>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">4</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <null id="item"/>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 4</string>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">46</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">47</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">47</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-48</s_int32>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-49</s_int32>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">50</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">5</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 2</string>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">51</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">5</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">52</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">5</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-53</s_int32>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">5</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-54</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">54</s_int16>
        <string id="mood">angry</string>
      </list>
      <null id="item"/>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">55</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 0</string>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">57</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">angry</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-58</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">58</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-59</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">59</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">1</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">6</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 5</string>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">6</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">62</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">62</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">6</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-63</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">63</s_int16>
        <null id="mood"/>
      </list>
      <null id="item"/>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-64</s_int32>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">6</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">3</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 3</string>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">66</s_int16>
        <string id="mood">angry</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">3</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">67</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">67</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">3</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-68</s_int32>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">3</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-69</s_int32>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">3</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">70</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">7</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 1</string>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">71</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">7</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">72</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">angry</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <null id="shape"/>
      <null id="item"/>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-73</s_int32>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">7</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-74</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">74</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">7</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">75</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 6</string>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">77</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-78</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">78</s_int16>
        <string id="mood">angry</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-79</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">79</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">0</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">8</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 4</string>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <null id="item"/>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">82</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">82</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">8</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-83</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">83</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">8</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-84</s_int32>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">8</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">4</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 2</string>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">86</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">4</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">87</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">angry</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">87</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">4</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-88</s_int32>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">4</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-89</s_int32>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">4</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">90</s_int16>
        <string id="mood">angry</string>
      </list>
      <null id="item"/>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 0</string>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">91</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">9</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">92</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">9</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-93</s_int32>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">9</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-94</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">94</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">9</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">null</string>
        <null id="$value"/>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">95</s_int16>
        <null id="mood"/>
      </list>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">string</string>
        <string id="$value">word 5</string>
      </list>
      <null id="shape"/>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">Item</string>
        <u_int32 id="$version">1</u_int32>
        <u_int16 id="kind">97</u_int16>
        <string id="name"></string>
        <array id="marks"/>
        <string id="mood">calm</string>
        <array id="flags" of="bool">0 0</array>
      </list>
      <list id="shape">
        <string id="$type">circle</string>
        <float id="radius">1.5</float>
      </list>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">calm</string>
      <null id="weight"/>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-98</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">98</s_int16>
        <string id="mood">calm</string>
      </list>
      <list id="item">
        <u_int32 id="$ref">2</u_int32>
      </list>
    </list>
    <list>
      <string id="mood">angry</string>
      <float id="weight">0.5</float>
      <list id="choice">
        <string id="$type">s_int32</string>
        <s_int32 id="$value">-99</s_int32>
      </list>
      <list id="shape">
        <string id="$type">square</string>
        <s_int16 id="side">99</s_int16>
        <null id="mood"/>
      </list>
      <null id="item"/>
    </list>
  </array>
  <array id="$shared">
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">0</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">2</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">4</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">6</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">8</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">10</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">12</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">14</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">16</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">18</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">20</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">22</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">24</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">26</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">28</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">30</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">32</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">34</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">36</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">38</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">40</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">42</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">44</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">46</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">48</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">50</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">52</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">54</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">56</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">58</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">60</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">62</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">64</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">66</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">68</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">70</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">72</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">74</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">76</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">78</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">80</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">82</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">84</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">86</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">88</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">90</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">92</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">94</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">96</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
    <list>
      <u_int32 id="$version">1</u_int32>
      <u_int16 id="kind">98</u_int16>
      <string id="name"></string>
      <array id="marks"/>
      <null id="mood"/>
      <array id="flags" of="bool">0 0</array>
    </list>
  </array>
</Data>
